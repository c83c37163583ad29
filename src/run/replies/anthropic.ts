import type * as Anthropic from '@anthropic-ai/sdk/resources/messages'
import type { Outcome } from '../status.js'
import { asked, type ModelReply, textOf, tokens } from './reply.js'

type Block = { type: string; text?: string; id?: string; name?: string; input?: unknown; json?: string } & Partial<
  Pick<Anthropic.ToolResultBlockParam, 'tool_use_id' | 'is_error'> & { content: { type?: string } }
>

export function anthropic(events: (Anthropic.Message | Anthropic.RawMessageStreamEvent)[]): ModelReply {
  const blocks: Block[] = []
  const usage: Partial<Record<keyof Anthropic.Usage, number>> = {}
  for (const event of events) {
    const holder = event.type === 'message_start' ? event.message : event
    if ('content' in holder) blocks.push(...(holder.content as Block[]))
    if ('usage' in holder)
      Object.assign(usage, Object.fromEntries(Object.entries(holder.usage).filter(([, n]) => n !== null)))
    if (event.type === 'content_block_start') blocks[event.index] = { ...event.content_block } as Block
    if (event.type !== 'content_block_delta') continue
    const [block, delta] = [(blocks[event.index] ??= { type: 'text' }), event.delta]
    if (delta.type === 'text_delta') block.text = (block.text ?? '') + delta.text
    if (delta.type === 'input_json_delta') block.json = (block.json ?? '') + delta.partial_json
  }
  const outcomeOf = ({ is_error, content }: Block): Outcome => ({
    status: is_error || content?.type?.endsWith('_error') ? 'error' : 'ok',
    result: content,
  })
  const { input_tokens: read, cache_read_input_tokens: hit = 0, cache_creation_input_tokens: stored = 0 } = usage
  return {
    text: textOf(blocks.filter(({ type }) => type === 'text')),
    calls: blocks
      .filter(({ type }) => type.endsWith('tool_use'))
      .map(({ id, name = '', input, json }) => asked(id, name, json || input)),
    outcomes: blocks.filter(({ tool_use_id }) => tool_use_id).map((block) => [block.tool_use_id, outcomeOf(block)]),
    usage: tokens(read === undefined ? read : read + hit + stored, usage.output_tokens),
  }
}
