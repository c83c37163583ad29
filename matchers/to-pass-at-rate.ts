import * as z from 'zod/mini'
import { messageOf, NotRunError } from '../src/core/errors.js'
import { builtin } from '../src/core/node.js'
import { mapKeysAndText, toPlain } from '../src/core/plain.js'
import { percent, percentRange, proportion } from '../src/core/proportion.js'
import { clip, count, describeValue, firstFew } from '../src/core/text.js'
import type { RateDetail } from '../src/report/types.js'
import { optionsSchema } from '../src/runtime/option-schema.js'
import { preparer } from '../src/secrets/judged.js'
import { textRedactor } from '../src/secrets/redact.js'
import { scoreSchema } from '../src/semantic/verdict.js'
import type { MatchResult, Redact, TrialNotes } from './kit/assertion.js'
import { defineMatcher } from './kit/define-matcher.js'
import { checkScriptFits } from './kit/judge.js'
import type { Section } from './kit/message.js'
import { MAX_TRIALS, runTrials, type TrialFailure, UncheckedTrial } from './kit/trials.js'
import type { RateOptions, Trial } from './kit/types.js'

const MAX_RUNS = 1_000_000
const MAX_SHOWN_ROWS = 5
const MAX_OUTLINED_ROWS = 10

const rateOptions = optionsSchema<RateOptions>(() => ({
  min: scoreSchema(),
  trials: z.int().check(z.gte(1), z.lte(MAX_TRIALS)),
  every: z.boolean(),
}))

export const toPassAtRate = defineMatcher({
  name: 'toPassAtRate',
  async: 'always',
  signature: () => ['rows', 'check, options'],
  async run(assertion) {
    if (assertion.negated) throw new TypeError('toPassAtRate() cannot be used with .not. Negate the assertions inside.')
    const [rows, check] = [rowsOf(assertion.subject), assertion.args[0]]
    if (typeof check !== 'function')
      throw new TypeError(`toPassAtRate() takes a function that checks one row, not ${describeValue(check)}.`)
    const { min, trials = 1, every = false, ...options } = assertion.options(1, rateOptions)
    if (min === undefined) throw new TypeError('toPassAtRate() needs the share that must pass, such as { min: 0.9 }.')
    if (rows.length * trials > MAX_RUNS)
      throw new RangeError(`${rows.length} rows of ${count(trials, 'trial')} are over the limit of ${MAX_RUNS} in all.`)

    const all = rows.flatMap((_, index) => Array.from({ length: trials }, (_, trial): Trial => ({ index, trial })))
    const notes: TrialNotes = { scripted: new Set(), sources: new Set() }
    const job = async (trial: Trial): Promise<unknown> => checkRan(await check(rows[trial.index], { ...trial }))
    const failures = await runTrials(assertion, all, job, options, notes).catch(rethrowNotRun)
    checkScriptFits(assertion, notes)
    const results = rows.map((row, index) => {
      const failed = failures.slice(index * trials, (index + 1) * trials).filter(Boolean)
      return { row, index, passed: trials - failed.length, failure: failed[0] }
    })
    return resultOf(results, { min, trials, every }, notes.sources)
  },
})

function rowsOf(subject: unknown): unknown[] {
  if (!Array.isArray(subject))
    throw new TypeError(`toPassAtRate() needs a list of rows, not ${describeValue(subject)}.`)
  if (subject.length === 0) throw new TypeError('Got an empty list of rows, so there is nothing to check.')
  return subject.length > MAX_RUNS ? subject : Array.from(subject)
}

function checkRan(result: unknown): unknown {
  if (typeof result !== 'function' && !builtin('node:util').types.isGeneratorObject(result)) return result
  throw new NotRunError(
    'the check returned a function or a generator, whose body never ran',
    'Call what it returns, or remove the * from a generator.',
  )
}

function rethrowNotRun(error: unknown): never {
  if (!(error instanceof UncheckedTrial)) throw error
  const { cause, trial } = error
  const place = `in row ${trial.index}, trial ${trial.trial}`
  throw cause instanceof NotRunError
    ? new NotRunError(`${place}: ${cause.reason}`, cause.remedy)
    : new NotRunError(`${place}: ${messageOf(cause)}`, 'Fix that trial. A rate needs every trial checked.')
}

interface RowResult {
  row: unknown
  index: number
  /** How many of its trials passed. */
  passed: number
  failure: TrialFailure
}

function resultOf(
  results: RowResult[],
  { min, trials, every }: Pick<RateDetail, 'min' | 'trials' | 'every'>,
  sources: Set<string>,
): MatchResult {
  const missed = results.filter(({ failure }) => failure).sort((a, b) => a.passed - b.passed)
  const flaky = missed.filter(({ passed }) => passed > 0).length
  const passes = results.reduce((sum, { passed }) => sum + passed, 0)
  const rate = every
    ? proportion(results.length - missed.length, results.length)!
    : proportion(passes, results.length * trials)!
  const counted = every && trials > 1 ? `rows passed all ${trials} trials` : `${trials > 1 ? 'trials' : 'rows'} passed`
  const summary = (): string =>
    `${rate.hits} of ${rate.total} ${counted}: ${percent(rate.rate)} (95% interval ${percentRange(rate)}, needs ${percent(min)})` +
    `; ${count(missed.length - flaky, 'failing row')}${trials > 1 ? `, ${flaky} flaky` : ''}`
  const describe = ({ row, index, passed, failure }: RowResult, redact: Redact): RateDetail['rows'][number] => ({
    index,
    passed,
    row: showRow(row, redact),
    error: showError(failure!.error, (text) => textRedactor([], [], [row])(redact(text))),
  })
  const standing = ({ index, passed }: RowResult): string =>
    `row ${index} ${passed > 0 ? 'is flaky' : 'fails'}${trials > 1 ? `: ${passed} of ${trials} trials passed` : ''}`

  return {
    held: rate.rate >= min,
    judged: true,
    summary,
    source: () => [...sources].sort().slice(0, 5).join('; ') || 'no judge was asked',
    explain: (redact) => [
      [['Result', summary()]],
      ...firstFew(missed, MAX_SHOWN_ROWS, (result): Section[] => {
        const { row, error } = describe(result, redact)
        return [
          [
            ['Row', `${row}\n${standing(result)}`],
            ['Error', error],
          ],
        ]
      }),
    ],
    next: () =>
      missed.length > flaky
        ? 'Start with the rows that fail every time. If this rate is acceptable, lower min.'
        : 'Every row can pass, so make the agent steadier on the flaky ones. If this rate is acceptable, lower min.',
    outline: (redact) =>
      firstFew(missed, MAX_OUTLINED_ROWS, (result) => [
        `${standing(result)}. ${showRow(result.row, redact)}`,
      ]) as string[],
    alwaysReported: true,
    detail: (redact) => ({ kind: 'rate', rate, min, trials, every, rows: missed.map((row) => describe(row, redact)) }),
  }
}

function showError(error: unknown, redact: Redact): string {
  const message = redact(builtin('node:util').stripVTControlCharacters(messageOf(error)))
  // Vitest cuts the values that it quotes, and no rule knows the first half of a secret.
  const { actual, expected } = Object(error) as { actual?: unknown; expected?: unknown }
  const holdsSecret = [actual, expected].some((value) => showable(value, redact).includes('[redacted'))
  return clip(holdsSecret ? message.replace(/'(?:[^'\\]|\\.){1,200}…'/g, "'…'") : message, 2000)
}

function showRow(row: unknown, redact: Redact): string {
  return clip(showable(row, redact), 300)
}

function showable(value: unknown, redact: Redact): string {
  try {
    return JSON.stringify(mapKeysAndText(preparer(undefined, [])(toPlain(value, 'row')), redact))
  } catch {
    // Too large or opaque to print, which must not hide the result.
    return describeValue(value)
  }
}
