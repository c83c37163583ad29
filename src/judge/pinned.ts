import type { Json } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import { format1 } from '../pins/earlier.js'
import { type Pin, pinKey } from '../pins/format.js'
import { labelOf } from '../pins/labels.js'
import { scopeKey } from '../runtime/scope.js'
import { numbered, type PinKeys, pinKeys } from '../secrets/holders.js'
import { type Readings, readingsOf } from '../secrets/judged.js'
import { heldCredential, withoutCredentials } from '../secrets/keyless.js'
import type { JudgeContext, Question, Verdict } from './types.js'
import { countVotes } from './vote.js'

export function keyOf<Q extends Json, A>(
  { kind, judge, trial }: JudgeContext<Q, A>,
  content: Q,
  batchKey = kind.batchKey,
): string {
  return pinKey(kind.name, judge.name, batchKey === undefined ? content : [batchKey, content], trial)
}

/** The keys of a question, and of its batch if that is read without its secrets. */
export function keysOf<Q extends Json, A>(context: JudgeContext<Q, A>, content: Q, batch?: PinKeys): PinKeys {
  const { key, alias, secrets } = pinKeys(content, (json) => keyOf(context, json, batch?.key))
  if (!batch?.secrets.length) return { key, alias, secrets }
  return { key, alias: keyOf(context, numbered(content), batch.alias), secrets: [...batch.secrets, ...secrets] }
}

/** The pinned samples that this mode may use. */
export function pinnedAnswers<Q extends Json, A>({ pins, kind, settings }: JudgeContext<Q, A>, key: string): A[] {
  const answers = pins?.answers(key, settings.mode) ?? []
  if (answers.every((answer) => kind.isAnswer(answer))) return answers as A[]
  throw pins!.damaged(key, `this pin is damaged: its answers are not ${kind.name} verdicts`)
}

/** Nothing when the pin is missing, or has too few samples to decide. */
export function pinnedVerdict<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  { vote }: Question<Q, A>,
  key: string,
): Verdict<A> | undefined {
  const count = countVotes(pinnedAnswers(context, key), vote, context.settings.samples)
  if ('more' in count) return undefined
  return { answer: count.winner, source: context.pins!.isFresh(key) ? 'live' : 'replayed', key }
}

/** The verdict under the question's own key, which is all that a plain replay looks at. */
export function plainVerdict<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  question: Question<Q, A>,
): Verdict<A> | undefined {
  const key = keyOf(context, question.content)
  const pin = context.pins!.get(key)
  return pin?.version === 1 && pin.alias ? undefined : pinnedVerdict(context, question, key)
}

/** This judge's pin for a question, under any key that it may have: other secrets, dummies or an earlier format. */
export function findPin<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  question: Question<Q, A>,
  readings: Readings<Q> = readingsOf(question.content),
  safeBatch = context.kind.safeBatch?.(context.settings.redact),
): Pin | undefined {
  const { kind, pins, settings } = context
  const earlier = (): string[] =>
    format1()
      .earlierContents(question, readings.safe)
      .map((old) => keyOf(context, old))
  const contents = [...new Set([question.content, ...readings.all])]
  const batches = [undefined, ...(safeBatch?.readings.filter(({ key }) => key !== kind.batchKey) ?? [])]
  const wanted = batches.flatMap((batch) => contents.map((content) => keysOf(context, content, batch)))
  const pin = pins?.find(wanted, settings.mode, { earlier, test: labelOf(context.file, settings).test })
  if (pin?.version !== 1 || format1().stillHolds(pin, readings.variables)) return pin
  pins!.disregard(pin)
  return undefined
}

// An input with `apiKey: process.env.KEY` in it has no such field where the key is unset. Its pin notes the key that it
// would have there. An output gets no such leave, since a credential that went away may be the very change under test.
const KEYLESS = scopeKey<Map<string | undefined, Pin>>('keyless pins')

const inputOf = (content: Json): Json => (isRecord(content) ? ((content.input as Json) ?? null) : null)

function keyWithBareInput<Q extends Json, A>(context: JudgeContext<Q, A>, content: Json): string {
  const { input, ...rest } = content as Record<string, Json>
  const bare = withoutCredentials(input === undefined ? {} : input)
  // An input that held nothing else is no input.
  return keyOf(context, (JSON.stringify(bare) === '{}' ? rest : { ...(content as object), input: bare }) as Q)
}

/** The question's key on a machine with no credentials, if its input holds any. */
export function keylessKey<Q extends Json, A>(context: JudgeContext<Q, A>, content: Q): string | undefined {
  return heldCredential(inputOf(content)) ? keyWithBareInput(context, content) : undefined
}

/** The verdict of a pin that was recorded with credentials which this question's input lacks. */
export function keylessVerdict<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  question: Question<Q, A>,
): Verdict<A> | undefined {
  const { file, pins } = context
  const { content } = question
  if (!pins || !isRecord(content) || heldCredential(inputOf(content))) return undefined
  const keyless = file.scope.own(KEYLESS, () => new Map(Array.from(pins.all(), (pin) => [pin.keyless, pin])))
  // Format 1 left out the credentials of an output too.
  const earlier = heldCredential(content)
    ? undefined
    : keyless.get(keyWithBareInput(context, withoutCredentials(content)))
  const pin = keyless.get(keyWithBareInput(context, content)) ?? (earlier?.version === 1 ? earlier : undefined)
  return pin && pinnedVerdict(context, question, pin.key)
}
