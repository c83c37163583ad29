import type { MatcherState, SyncExpectationResult } from '@vitest/expect'
import { messageOf, NotRunError } from '../../src/core/errors.js'
import { andThen, type MaybePromise } from '../../src/core/maybe-promise.js'
import { builtin } from '../../src/core/node.js'
import { once } from '../../src/core/once.js'
import { mapText } from '../../src/core/plain.js'
import { isThenable } from '../../src/core/text.js'
import type { Entry } from '../../src/report/entries.js'
import type { AssertionEntry } from '../../src/report/types.js'
import { currentScope, scopeKey } from '../../src/runtime/scope.js'
import { currentFile } from '../../src/runtime/test-file.js'
import { noteUnchecked } from '../../src/runtime/unchecked.js'
import { textRedactor } from '../../src/secrets/redact.js'
import { Assertion, type Matcher, type MatchResult, type Redact } from './assertion.js'
import { captureSite, Guarded, notAwaited } from './await-guard.js'
import { formatFailure } from './message.js'

export type State = Pick<Partial<MatcherState>, 'isNot' | 'promise' | 'soft'>
export type Result = MaybePromise<SyncExpectationResult>

/** A stack trace costs more than a replay. Past this many passes in a file, a forgotten await gets no line number. */
const MAX_TRACED_PASSES = 200

/** `caller` is the function that the runner called, where stack traces start. */
export type DefinedMatcher = (state: State, subject: unknown, args: unknown[], caller: Function) => Result

const PASSES = scopeKey<{ count: number }>('passes')

/** Gives a matcher what all have, in either runner: negation, not run, the await guard and its entry in the report. */
export function defineMatcher(matcher: Matcher): DefinedMatcher {
  return (...call) => invoke(matcher, ...call)
}

function invoke(matcher: Matcher, state: State, subject: unknown, args: unknown[], caller: Function): Result {
  const scope = currentScope().living
  const file = currentFile(scope)
  if (!file) throw notSetUp(matcher)
  // Only an asymmetric use has no `promise`. It cannot wait, and would take any promise for a result.
  const asymmetric = state.promise === undefined
  const alwaysAsync = matcher.async === 'always'
  if (asymmetric && alwaysAsync) throw asymmetricUse(matcher)

  const assertion = new Assertion(matcher, subject, args, Boolean(state.isNot), file, scope)
  const conclude = (result: MatchResult): SyncExpectationResult => {
    const message = asymmetric ? '' : concludeWithResult(assertion, result)
    return { pass: result.held !== assertion.negated, message: () => message }
  }
  // `pass: false` would be a pass under `.not`. Only a throw fails both ways.
  const fail = (error: unknown): never => {
    const thrown = concludeWithError(assertion, error)
    noteUnchecked(scope, thrown)
    throw thrown
  }

  let result: MaybePromise<MatchResult>
  try {
    result = matcher.run(assertion)
  } catch (error) {
    result = alwaysAsync ? Promise.reject(error) : fail(error)
  }
  if (!alwaysAsync && !isThenable(result)) return conclude(result)
  if (asymmetric) {
    Promise.resolve(result).catch(() => {})
    throw asymmetricUse(matcher)
  }

  const heldAtOnce = !isThenable(result) && result.held
  return new Guarded(heldAtOnce ? andThen(result, conclude) : Promise.resolve(result).then(conclude, fail), scope, {
    links: file.runner.links(state),
    site:
      heldAtOnce && file.scope.own(PASSES, () => ({ count: 0 })).count++ >= MAX_TRACED_PASSES
        ? undefined
        : captureSite(caller),
    message: () => notAwaited(assertion.call),
  })
}

function notSetUp({ name }: Matcher): Error {
  return new Error(
    `${name}() was not run: its test file has ended, or expect-agent was not set up for it. ` +
      'Call it inside a test, and list the setup in the config: the expectAgent() plugin, or expect-agent/jest in setupFilesAfterEnv.',
  )
}

function asymmetricUse({ name }: Matcher): TypeError {
  return new TypeError(
    `${name}() is async here, so it cannot be an asymmetric matcher. Write await expect(value).${name}(…) instead.`,
  )
}

/** Notes a result for the reporter, and returns its failure message, if it failed. */
function concludeWithResult(assertion: Assertion, result: MatchResult): string {
  const { file, test, trial } = assertion
  const { held } = result
  const redactor = once(() => redactorFor(assertion))
  const redact: Redact = (text) => redactor()(text)
  const failure = (): string =>
    held ? '' : redact(formatFailure(assertion.call, result.explain(redact), result.source?.(), result.next()))
  if (trial) {
    if (result.judged && result.source) trial.sources.add(result.source())
    return failure()
  }
  if (test && result.judged)
    file.runner.annotate?.(test, held, () =>
      redact(`${assertion.matcher.name}: ${result.summary()}; ${result.source?.()}`),
    )
  const wanted = wantsAll(assertion)
  if (held && !wanted && !result.alwaysReported) return ''

  const [source, next] = [result.source?.(), held ? undefined : result.next()]
  const words = { summary: result.summary(), source, next, outline: result.outline?.(redact) }
  const entry = note(assertion, held ? 'held' : 'failed', words, redact)
  const message = failure()
  if (wanted) Object.assign(entry, { detail: result.detail(redact), message: message || undefined })
  return message
}

/** Notes that an assertion could not be checked, and returns the error to throw. */
function concludeWithError(assertion: Assertion, error: unknown): unknown {
  let redact = textRedactor([])
  try {
    redact = redactorFor(assertion)
    wantsAll(assertion)
  } catch {
    // The settings themselves are what is wrong, and `error` says so.
  }
  if (!assertion.trial) assertion.file.tally.notRun++
  if (!(error instanceof NotRunError)) {
    const { summary } = note(assertion, 'not-run', { summary: messageOf(error) }, redact)
    const { stack } = (error ?? {}) as Partial<Error>
    if (stack && summary !== messageOf(error)) Object.assign(error as Error, { message: summary, stack: redact(stack) })
    return error
  }
  const { summary, next } = note(assertion, 'not-run', { summary: error.reason, next: error.remedy }, redact)
  const rows = [
    ['Result', 'not run'],
    ['Cause', summary],
  ] satisfies [string, string][]
  return new NotRunError(summary, next!, formatFailure(redact(assertion.call), [rows], undefined, next!))
}

function redactorFor({ matcher, subject, settings }: Assertion): Redact {
  return textRedactor(settings.redact, undefined, matcher.quotes?.(subject))
}

function wantsAll({ file, settings: { report } }: Assertion): boolean {
  if (report && !file.run.report) {
    const { relative, resolve } = builtin('node:path')
    file.run.report = relative(file.runner.reporter?.root ?? '', resolve(file.root, report))
  }
  return Boolean(report || file.runner.reporter?.wantsAll)
}

function note(
  assertion: Assertion,
  outcome: AssertionEntry['outcome'],
  words: Pick<Entry, 'summary' | 'source' | 'next' | 'outline'>,
  redact: Redact,
): AssertionEntry {
  const { file, test, call } = assertion
  const entry = { outcome, ...mapText({ test: file.runner.nameOf(test), call, ...words }, redact) }
  if (!assertion.trial) file.run.assertions.push(entry)
  return entry
}
