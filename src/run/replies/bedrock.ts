import { asked, type ModelReply, textOf, tokens } from './reply.js'

interface Block {
  text?: string
  toolUse?: { toolUseId?: string; name?: string; input?: unknown }
  toolResult?: { toolUseId?: string; status?: string; content?: unknown[] }
  citationsContent?: { content?: Block[] }
}

type Usage = Partial<Record<'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheWriteInputTokens', number>>

interface Event {
  output?: { message: { content: Block[] } }
  usage?: Usage
  contentBlockStart?: { contentBlockIndex: number; start: Block }
  contentBlockDelta?: { contentBlockIndex: number; delta: Block }
  metadata?: { usage: Usage }
}

export function bedrock(events: Event[]): ModelReply {
  const blocks = events.flatMap(({ output }) => output?.message.content ?? [])
  for (const { contentBlockStart: start, contentBlockDelta: piece } of events) {
    if (start?.start.toolUse) blocks[start.contentBlockIndex] = { toolUse: { ...start.start.toolUse, input: '' } }
    if (start?.start.toolResult)
      blocks[start.contentBlockIndex] = { toolResult: { ...start.start.toolResult, content: [] } }
    if (!piece) continue
    const block = (blocks[piece.contentBlockIndex] ??= {})
    if (block.toolUse)
      block.toolUse.input = `${block.toolUse.input as string}${(piece.delta.toolUse?.input as string) ?? ''}`
    else if (block.toolResult) block.toolResult.content!.push(...[piece.delta.toolResult ?? []].flat())
    else block.text = (block.text ?? '') + (piece.delta.text ?? '')
  }
  const usage = events.map((event) => event.usage ?? event.metadata?.usage).findLast(Boolean) ?? {}
  const { inputTokens: read, cacheReadInputTokens: hit = 0, cacheWriteInputTokens: stored = 0 } = usage
  return {
    text: textOf(blocks.flatMap((block) => block.citationsContent?.content ?? block)),
    calls: blocks.flatMap(({ toolUse: call }) => (call ? asked(call.toolUseId, call.name ?? '', call.input) : [])),
    outcomes: blocks
      .flatMap(({ toolResult }) => toolResult ?? [])
      .map(({ toolUseId, status, content }) => [
        toolUseId,
        { status: status === 'error' ? 'error' : 'ok', result: content },
      ]),
    usage: tokens(read === undefined ? read : read + hit + stored, usage.outputTokens),
  }
}
