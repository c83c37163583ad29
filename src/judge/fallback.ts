import { NotRunError } from '../core/errors.js'
import type { Json } from '../core/plain.js'
import { pinsOf } from '../pins/cache.js'
import { scopeKey } from '../runtime/scope.js'
import { findPin, pinnedVerdict } from './pinned.js'
import type { JudgeContext, Question, Verdict } from './types.js'

const JUDGES = scopeKey<string[]>('pinned judges')

/** What a real judge said of this question, if any has. A fallback script stands in for a judge, and must not overrule one. */
export function committedVerdict<Q extends Json, A>(
  context: JudgeContext<Q, A>,
  question: Question<Q, A>,
): Verdict<A> | undefined {
  const { file, judge, settings } = context
  const pins = pinsOf(file)
  const names = file.scope.own(JUDGES, () => [...new Set(Array.from(pins.all(), ({ by }) => by))])
  const verdicts = names.flatMap((name) => {
    const theirs = { ...context, judge: { ...judge, name }, pins, settings: { ...settings, mode: 'replay' as const } }
    const pin = findPin(theirs, question)
    if (!pin) return []
    pins.markUsed(pin.key)
    // Voting stops at a majority, so the pin has all the samples that it needed.
    theirs.settings.samples = pin.answers.length
    const verdict = pinnedVerdict(theirs, question, pin.key)
    return verdict ? { ...verdict, origin: `${name}, replayed from ${pins.name}` } : []
  })
  if (verdicts.length === 0 && context.trial > 0 && committedVerdict({ ...context, trial: 0 }, question)) {
    throw new NotRunError(
      `no judge is configured, and ${pins.name} has a verdict on this for an earlier trial, which a script must not outvote`,
      'Run this test with a judge, so that each trial gets its pin.',
    )
  }
  if (new Set(verdicts.map(({ answer }) => question.vote(answer))).size < 2) return verdicts[0]
  throw new NotRunError(
    `no judge is configured, and those that ${pins.name} has verdicts from disagree`,
    'Set the judge whose verdict counts. Replaying its pins needs no key.',
  )
}
