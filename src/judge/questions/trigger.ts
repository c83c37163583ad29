import { NotRunError } from '../../core/errors.js'
import { sha256 } from '../../core/hash.js'
import { renumber } from '../../core/markers.js'
import { type Json, mapText } from '../../core/plain.js'
import { type Parsed, scriptedReply } from '../../core/reply.js'
import { clip, compareText, withLf } from '../../core/text.js'
import type { RedactPatterns } from '../../secrets/hide.js'
import { pinKeys } from '../../secrets/holders.js'
import { preparer, readingsOf } from '../../secrets/judged.js'
import { redactCredentials } from '../../secrets/redact.js'
import { credentialVariables } from '../../secrets/variables.js'
import { judgedParts } from '../../trigger/parameters.js'
import { checkVerdicts, parseTriggerReply, seededOrder, triggerPrompter } from '../../trigger/prompt.js'
import type { Capability, TriggerJudgeVerdict } from '../../trigger/types.js'
import type { RoutingScript } from '../scripts.js'
import type { QuestionKind, SafeBatch, Wording } from '../types.js'
import { objectSchema } from './parts.js'

/** Providers cap the size of an enum in a schema. */
const MAX_ENUM = 250

interface Shown {
  order: Capability[]
  prompter(prompts: string[]): string
}

export type TriggerKind = QuestionKind<string, TriggerJudgeVerdict>

/** Asks which of these capabilities each prompt selects. Which are under test plays no part, so no judge can tell. */
export function triggerKind(capabilities: readonly Capability[], resolveName: (name: string) => string): TriggerKind {
  const entries = capabilities
    .map((entry) => ({ ...entry, description: withLf(entry.description) }))
    .sort((a, b) => compareText(a.name, b.name))
  const names = new Set(entries.map(({ name }) => name))
  // Both hashes are stored: changing how they are made would orphan every trigger pin.
  const parts = entries.map(judgedParts)
  const batchKey = sha256(JSON.stringify(parts))
  const catalogue = sha256(JSON.stringify([...names])).slice(0, 8)
  const safeBatches = new Map<string, SafeBatch>()
  const versions = new Map<string, Shown>()
  const shown = ({ sample, redact, redaction }: Wording): Shown => {
    const key = `${sample} ${redaction}`
    if (!versions.has(key)) {
      const safe = entries.map(({ name, description, inputSchema }) => ({
        name,
        description: redact(description),
        ...(inputSchema && {
          inputSchema: mapText(redactCredentials(inputSchema as Json, []), redact) as typeof inputSchema,
        }),
      }))
      versions.set(key, { order: seededOrder(safe, sample), prompter: triggerPrompter(safe, sample) })
    }
    return versions.get(key)!
  }

  return {
    name: 'trigger',
    batchKey,
    // A test may set variables of its own.
    safeBatch: (redact) =>
      safeBatches.getOrInsertComputed(JSON.stringify([String(redact), credentialVariables()]), () =>
        safeBatchOf(parts, redact),
      ),
    prompt: (prompts, wording) => shown(wording).prompter(prompts),
    schema() {
      const name = {
        anyOf: [{ type: 'string', ...(names.size <= MAX_ENUM && { enum: [...names] }) }, { type: 'null' }],
      }
      return objectSchema({
        verdicts: {
          type: 'array',
          items: objectSchema({ index: { type: 'integer' }, name }),
        },
      })
    },
    parse: (reply, prompts) => quoting(prompts, parseTriggerReply(reply, names, prompts.length, [prompts, entries])),
    async route(judge, prompts, wording) {
      const candidates = shown(wording).order.map((entry) => ({ ...entry, own: false }))
      return quoting(prompts, checkVerdicts(await judge({ candidates, prompts: [...prompts] }), names, prompts.length))
    },
    async scripted(script: RoutingScript, questions) {
      const answers = await Promise.all(
        questions.map(async ({ original }) => script(original!() as string, [...entries])),
      )
      const unscripted = questions.find((_, at) => answers[at] === undefined)
      if (!unscripted)
        return scriptedReply({ verdicts: answers.map((name, index) => ({ index, name: name && resolveName(name) })) })
      throw new NotRunError(
        `the scripted judge has no answer for the prompt ${JSON.stringify(clip(unscripted.content, 200))}`,
        'Add it to respondWithRouting(), with null if no skill should fire.',
      )
    },
    isAnswer: (stored) => stored === null || names.has(stored as string),
    describe: (prompt) => ({ prompt, catalogue }),
    recall: (pin) =>
      pin.kind === 'trigger' && pin.catalogue === catalogue && typeof pin.prompt === 'string' ? pin.prompt : undefined,
  }
}

function safeBatchOf(parts: Json, redact: RedactPatterns): SafeBatch {
  const prepared = preparer(undefined, redact)(parts)
  const { all, guessable } = readingsOf(prepared)
  const given = JSON.stringify(parts)
  // The word in front keeps it apart from the hash of a description that has a marker's very text.
  const hash = (text: string): string => sha256(text === given ? text : `hidden ${renumber(text)}`)
  return {
    readings: all.map((reading) => pinKeys(reading, (json) => hash(JSON.stringify(json)))),
    guessable: guessable || /\[redacted:\w/.test(JSON.stringify(prepared)),
  }
}

/** A prompt's place in a batch means nothing to the user. */
function quoting<T>(prompts: string[], parsed: Parsed<T>): Parsed<T> {
  if ('value' in parsed) return parsed
  const quote = (place: string, index: string): string =>
    index in prompts ? `${place} (${JSON.stringify(clip(prompts[Number(index)]!, 100))})` : place
  return { fault: parsed.fault.replace(/for (?:prompt|index) (\d+)/, quote) }
}
