import pLimit from 'p-limit'
import { NotRunError } from '../../src/core/errors.js'
import { now } from '../../src/core/node.js'
import type { ExpectAgentOptions } from '../../src/runtime/options.js'
import { currentScope, runInScope, Scope } from '../../src/runtime/scope.js'
import { OPTIONS } from '../../src/runtime/settings.js'
import { currentTrial, ROW, TRIAL } from '../../src/runtime/trial.js'
import { takeUnchecked } from '../../src/runtime/unchecked.js'
import { type Assertion, IN_TRIAL, type TrialNotes } from './assertion.js'
import type { Trial } from './types.js'

export const MAX_TRIALS = 1000
const MAX_AT_ONCE = 16
const PROGRESS_INTERVAL_MS = 5000

/** Nothing for a trial that passed. */
export type TrialFailure = { error: unknown } | undefined

/** Thrown for the first trial that left something unchecked. */
export class UncheckedTrial extends Error {
  readonly trial: Trial

  constructor(trial: Trial, cause: unknown) {
    super('A trial was not run.', { cause })
    this.trial = trial
  }
}

/**
 * Runs `job` for each trial, each in a scope of its own, so that fakes, recordings and verdicts stay apart. After one
 * that left something unchecked it starts no more, since the result is decided and they may cost money.
 */
export async function runTrials(
  assertion: Assertion,
  trials: Trial[],
  job: (trial: Trial) => unknown,
  options: ExpectAgentOptions,
  notes: TrialNotes,
): Promise<TrialFailure[]> {
  const outer = currentScope()
  const first = currentTrial() * MAX_TRIALS
  const within = outer.find(IN_TRIAL)?.label
  const running = new Set<Scope>()
  const progress = progressPrinter(assertion, trials.length)
  let stopped: UncheckedTrial | undefined
  // The test may end first, by its timeout or for a missing await.
  outer.onEnd(async () => {
    await Promise.all(Array.from(running, async (scope) => scope.end()))
  })

  const runOne = async (trial: Trial): Promise<TrialFailure> => {
    if (stopped || outer.ended) return undefined
    const scope = new Scope(outer)
    const label = [within, `row ${trial.index}, trial ${trial.trial}`].filter(Boolean).join(', ')
    scope.own(TRIAL, () => first + trial.trial)
    scope.own(ROW, () => [...(outer.find(ROW) ?? []), trial.index])
    scope.own(IN_TRIAL, () => ({ ...notes, label }))
    scope.own(OPTIONS, () => [options])
    running.add(scope)
    try {
      return await runInScope(
        () => scope,
        () => attempt(scope, () => job(trial)),
      )
    } catch (error) {
      stopped ??= new UncheckedTrial(trial, error)
      return undefined
    } finally {
      running.delete(scope)
      progress()
    }
  }
  const failures = await pLimit(Math.min(MAX_AT_ONCE, assertion.settings.concurrency ?? Infinity)).map(trials, runOne)
  if (stopped) throw stopped
  if (outer.ended)
    throw new NotRunError('the test ended before its trials did', 'Await it, or give the test more time.')
  return failures
}

/** Throws if something went unchecked: an assertion that was not run or not awaited, or a stray call. */
async function attempt(scope: Scope, job: () => unknown): Promise<TrialFailure> {
  let failure: TrialFailure
  try {
    if ((await job()) === false) failure = { error: 'The function returned false.' }
  } catch (error) {
    failure = { error }
  }
  const errors = takeUnchecked(scope)
  await scope.end()
  if (failure?.error instanceof NotRunError) throw failure.error
  const unchecked = errors.filter((error) => error instanceof NotRunError || error === failure?.error)
  if (unchecked.length > 0) throw unchecked[0]
  return failure
}

/** Says how far a long run has come. A replay ends before its first line is due. */
function progressPrinter({ file, test }: Assertion, total: number): () => void {
  let [done, due] = [0, now() + PROGRESS_INTERVAL_MS]
  return () => {
    if (++done === total || now() < due) return
    due = now() + PROGRESS_INTERVAL_MS
    process.stderr.write(
      `expect-agent: ${done} of ${total} trials done in ${JSON.stringify(file.runner.nameOf(test))}\n`,
    )
  }
}
