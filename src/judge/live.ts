import { NotRunError } from '../core/errors.js'
import type { Json } from '../core/plain.js'
import { clip, isRecord } from '../core/text.js'
import type { Pin } from '../pins/format.js'
import { labelOf } from '../pins/labels.js'
import { scopeKey } from '../runtime/scope.js'
import { settingsFor } from '../runtime/settings.js'
import { type StoredKeys, storedKeys } from '../secrets/holders.js'
import { readingsOf, sharedDummyNote } from '../secrets/judged.js'
import type { Variable } from '../secrets/variables.js'
import { promptsOfReplaced, withEdit } from './edits.js'
import { isLasting } from './failure.js'
import { findPin, keylessKey, keylessVerdict, keyOf, keysOf, pinnedAnswers, pinnedVerdict } from './pinned.js'
import { queueOf } from './queue.js'
import { resolveJudge } from './resolve.js'
import type { JudgeContext, Question, Verdict } from './types.js'
import { countVotes } from './vote.js'

/** The verdict of a question whose own key has no pin: from a pin under another key, or else from the judge. */
export async function askLive<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  given: Question<Q, A>,
  variables: Variable[],
): Promise<Verdict<A>> {
  const { file, judge, pins, settings } = context
  const readings = readingsOf(given.content, variables)
  const question = { ...given, content: readings.safe }
  const safeBatch = context.kind.safeBatch?.(settings.redact)
  const found = findPin(context, given, readings, safeBatch)
  const replayed = found && pinnedVerdict(context, question, found.key)
  if (replayed) return replayed

  // The alias finds the pin where a secret has another value, and the key where its variable is unset.
  const safe = keysOf(context, question.content, safeBatch?.readings[0])
  const guessable = readings.guessable || safeBatch?.guessable
  const key = found?.version === 2 ? found.key : guessable ? safe.key : keyOf(context, given.content)
  try {
    if (!judge.script && settings.mode === 'replay')
      throw missError(context, question, found, sharedDummyNote(readings.variables, variables))
    pins?.guard.assertWritable()
    const pin = withEdit(context, newPin(context, question.content, storedKeys(key, safe, found)))
    const before = found && settings.mode === 'refresh' ? earlierWinner(context, question, found) : undefined
    // A name decides more than one vote: which skill it counts for.
    const isSame = (now: A): boolean =>
      isRecord(now) ? question.vote(now) === question.vote(before!.winner) : now === before!.winner
    // A line of format 1 may show a secret, or answer for a value that only looked like its marker.
    const isCurrent = found?.version === 2 || !JSON.stringify(question.content).includes('[redacted')
    const namesEnough = found?.secrets !== undefined || pin.secrets === undefined
    const stands = (now: A): boolean =>
      before !== undefined && isCurrent && namesEnough && !pins!.isFresh(key) && isSame(now)
    const answer = await queueOf(file).ask(context, question, pin, stands)
    if (before && !isSame(answer)) file.warn(describeMove(pin, before.winner, answer))
    if (before && found!.key !== key) pins!.retire(found!.key)
    return { answer, source: judge.script ? 'scripted' : 'live', key }
  } catch (error) {
    const cannotAsk = error instanceof NotRunError && (settings.mode === 'replay' || isLasting(error))
    const fallback = cannotAsk && keylessVerdict(context, question)
    if (fallback) return fallback
    throw error
  }
}

/**
 * A miss on a question that has an older pin means that the skills or the judge changed, so the file's other
 * pinned questions will miss too. Asking for them now spares sequential tests a call each.
 */
export function prefetch<Q extends Json, A>(context: JudgeContext<Q, A>, missed: Question<Q, A>[]): void {
  const { kind, pins, file, judge, settings } = context
  if (!kind.recall || !pins || settings.mode === 'replay' || context.trial > 0 || file.runner.filtered()) return
  const earlier = file.scope.own(scopeKey<Set<Q>>(`earlier ${judge.name} ${kind.batchKey}`), () => {
    const old = [...pins.all()].filter((pin) => !pins.isFresh(pin.key) && kind.recall!(pin) !== undefined)
    const mine = old.filter(({ by }) => by === judge.name)
    // Another judge's prompts are ours only if we took over from it, not if we judge one assertion beside it.
    const inherited = mine.length === 0 && resolveJudge(kind.name, settingsFor())?.name === judge.name
    return new Set((inherited ? old : mine).map((pin) => kind.recall!(pin)!))
  })
  const isEdit = missed.some(({ content }) => earlier.has(content))
  const unknown = missed.filter(({ content }) => !earlier.has(content)).map(({ content }) => kind.describe(content))
  const replaced = promptsOfReplaced(context, unknown, labelOf(file, settings).test) as Q[]
  for (const content of new Set([...(isEdit ? earlier : []), ...replaced])) {
    if (pinnedAnswers(context, keyOf(context, content)).length > settings.samples / 2) continue
    // Whoever needs this answer asks again, and sees the failure then.
    askLive(context, { content, vote: () => true }, []).catch(() => {})
  }
  if (isEdit) earlier.clear()
}

/** The answer that a pin gave before this refresh, if it had enough samples to give one. */
function earlierWinner<Q extends Json, A>(
  { kind, settings }: JudgeContext<Q, A>,
  { vote }: Question<Q, A>,
  { answers }: Pin,
): { winner: A } | undefined {
  try {
    const count = countVotes(answers.filter((answer) => kind.isAnswer(answer)) as A[], vote, settings.samples)
    return 'more' in count ? undefined : count
  } catch {
    return undefined
  }
}

function describeMove({ kind, test, rubric, prompt, output }: Pin, before: unknown, now: unknown): string {
  const outcome = (answer: unknown): string =>
    isRecord(answer)
      ? JSON.stringify(answer, (name, value: unknown) => (name === '' || typeof value !== 'string' ? value : undefined))
      : JSON.stringify(answer)
  const asked = clip(JSON.stringify(prompt ?? rubric ?? output ?? ''), 100)
  return `refresh moved a ${kind} verdict${test ? ` of "${test}"` : ''}, for ${asked}: ${outcome(before)} became ${outcome(now)}`
}

function newPin<Q extends Json, A>(context: JudgeContext<Q, A>, content: Q, keys: StoredKeys): Pin {
  return {
    kind: context.kind.name,
    by: context.judge.name,
    ...(context.pins && labelOf(context.file, context.settings)),
    ...context.kind.describe(content),
    answers: [],
    ...keys,
    keyless: keylessKey(context, content),
  }
}

function missError<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  question: Question<Q, A>,
  pin: Pin | undefined,
  note: string,
): NotRunError {
  const { kind, judge, settings, pins } = context
  if (!pins) {
    return new NotRunError(
      'replay mode calls no judge, and a triggerJudge with no name has no pins',
      'Give it as { name, judge }, run the test locally, and commit its pins.',
    )
  }
  const held = pin?.answers.length
  const found = held ? `only ${held} of ${settings.samples} samples` : 'no pinned verdict'
  const { prompt, output } = kind.describe(question.content)
  return new NotRunError(
    `${pins.name} has ${found} from ${judge.name} for ${clip(JSON.stringify(prompt ?? output), 100)}, and replay mode calls no judge`,
    `${note}Run this test with EXPECT_AGENT_MODE=record (the default outside CI), and commit ${pins.name}.`,
  )
}
