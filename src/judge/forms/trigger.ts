import { sha256 } from '../../core/hash.js'
import { compareText } from '../../core/text.js'
import { buildTriggerPrompt, checkVerdicts, parseTriggerReply, seededOrder } from '../../trigger/prompt.js'
import type { Capability, TriggerJudgeVerdict } from '../../trigger/types.js'
import type { Form, Wording } from '../types.js'
import { objectSchema } from './shared.js'

/** Providers cap the size of an enum in a schema. */
const MAX_ENUM = 250

export type TriggerForm = Form<string, TriggerJudgeVerdict>

/** Asks which of these capabilities each prompt selects. Which are under test plays no part, so no judge can tell. */
export function triggerForm(capabilities: readonly Capability[]): TriggerForm {
  const entries = capabilities
    .map(({ name, description }) => ({ name, description: description.replaceAll('\r\n', '\n') }))
    .sort((a, b) => compareText(a.name, b.name))
  const names = new Set(entries.map(({ name }) => name))
  // Both hashes are stored: changing how they are made would orphan every trigger pin.
  const context = sha256(JSON.stringify(entries.map(({ name, description }) => [name, description])))
  const catalogue = sha256(JSON.stringify([...names])).slice(0, 8)
  const shown = ({ redact }: Wording): Capability[] =>
    entries.map(({ name, description }) => ({ name, description: redact(description) }))

  return {
    kind: 'trigger',
    context,
    prompt: (prompts, wording) => buildTriggerPrompt(shown(wording), prompts, wording.sample),
    schema({ length }) {
      const name = {
        anyOf: [{ type: 'string', ...(names.size <= MAX_ENUM && { enum: [...names] }) }, { type: 'null' }],
      }
      return objectSchema({
        verdicts: {
          type: 'array',
          minItems: length,
          maxItems: length,
          items: objectSchema({ index: { type: 'integer' }, name }),
        },
      })
    },
    parse: (reply, prompts) => parseTriggerReply(reply, names, prompts.length),
    async route(judge, prompts, wording) {
      const candidates = seededOrder(shown(wording), wording.sample).map((entry) => ({ ...entry, own: false }))
      return checkVerdicts(await judge({ candidates, prompts: [...prompts] }), names, prompts.length)
    },
    async scripted({ routing }, asks) {
      const answers = await Promise.all(asks.map(async (ask) => routing?.(ask.original!() as string, [...entries])))
      return answers.includes(undefined)
        ? undefined
        : JSON.stringify({ verdicts: answers.map((name, index) => ({ index, name })) })
    },
    isAnswer: (stored) => stored === null || names.has(stored as string),
    describe: (prompt) => ({ prompt, catalogue }),
    recall: (pin) =>
      pin.kind === 'trigger' && pin.catalogue === catalogue && typeof pin.prompt === 'string' ? pin.prompt : undefined,
  }
}
