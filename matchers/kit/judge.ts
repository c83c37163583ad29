import { NotRunError } from '../../src/core/errors.js'
import { sha256 } from '../../src/core/hash.js'
import { renumber, secretMarker } from '../../src/core/markers.js'
import { andThen, type MaybePromise } from '../../src/core/maybe-promise.js'
import type { Json } from '../../src/core/plain.js'
import { askAll, describeSource, judgeContext, noteUsed } from '../../src/judge/ask.js'
import { noJudge } from '../../src/judge/resolve.js'
import type { JudgeContext, Question, QuestionKind, Verdict } from '../../src/judge/types.js'
import { format1 } from '../../src/pins/earlier.js'
import { SCRIPT_HINT } from '../../src/runtime/runner.js'
import { fits, labelsIn, numbered } from '../../src/secrets/holders.js'
import { readingsOf } from '../../src/secrets/judged.js'
import type { Assertion, ClaimedEntry, TrialNotes } from './assertion.js'

/** The answers to an assertion's questions, and where they came from. */
export interface Judged<A> {
  answers: A[]
  source: () => string
}

/** Gets an answer to every question, or throws `NotRunError`. `fingerprints` name what a script was asked. */
export function askJudge<Q extends Json, A>(
  assertion: Assertion,
  kind: QuestionKind<Q, A>,
  questions: Question<Q, A>[],
  fingerprints = (): Iterable<string> => fingerprintsOf(kind, questions),
): MaybePromise<Judged<A>> {
  const { file, settings } = assertion
  // Even with nothing to ask, so that `-u` removes the pins that this judge no longer needs.
  const context = judgeContext(file, kind, settings)
  if (questions.length === 0) return { answers: [], source: () => 'equal values, so no judge was asked' }
  if (!context) throw noJudge(settings)
  const checkFit = context.judge.script?.snapshot ? scriptChecker(assertion) : undefined
  return andThen(askAll(context, questions), (verdicts) => {
    if (verdicts.some(({ source }) => source === 'scripted')) checkFit?.(fingerprints())
    return accept(context, verdicts)
  })
}

/** The answer of a pin or a script, if there is one and it votes yes. Anything else leaves no trace, and costs nothing. */
export async function knownYes<Q extends Json, A>(
  assertion: Assertion,
  kind: QuestionKind<Q, A>,
  question: Question<Q, A>,
): Promise<Judged<A> | undefined> {
  const context = judgeContext(assertion.file, kind, { ...assertion.settings, mode: 'replay' })
  if (!context) return undefined
  try {
    const verdicts = await askAll(context, [question])
    if (!question.vote(verdicts[0]!.answer)) return undefined
    if (context.judge.script?.snapshot && verdicts[0]!.source === 'scripted')
      scriptChecker(assertion)(fingerprintsOf(kind, [question]))
    return accept(context, verdicts)
  } catch (error) {
    if (error instanceof NotRunError) return undefined
    throw error
  }
}

function accept<Q extends Json, A>(context: JudgeContext<Q, A>, verdicts: Verdict<A>[]): Judged<A> {
  noteUsed(context, verdicts)
  return { answers: verdicts.map(({ answer }) => answer), source: () => describeSource(context, verdicts) }
}

/** The first is the one to store. The others fit too: they are for other values of secrets, and for format 1. */
function* fingerprintsOf<Q extends Json>(
  kind: { name: string },
  questions: Pick<Question<Q>, 'content' | 'inFormat1'>[],
): Iterable<string> {
  const hash = (text: string): string => `${kind.name} ${sha256(text).slice(0, 16)}`
  const contents = questions.map(({ content }) => content)
  const { all, safe } = readingsOf(contents)
  for (const reading of [...all, contents]) {
    const text = renumber(JSON.stringify(reading))
    // With a tilde, the text `[redacted]` has another hash than a secret had in format 1.
    yield [hash(numbered(text).replaceAll('[redacted', '$&~')), ...labelsIn(text).map(secretMarker)].join(' ')
  }
  yield hash(JSON.stringify(questions.map((question, at) => format1().earlierContents(question, safe[at]!)[0] ?? null)))
}

/** Checks what scripts were asked in all the trials of a rate, with one snapshot, whatever order they ran in. */
export function checkScriptFits(assertion: Assertion, { scripted }: TrialNotes): void {
  const asked = [...scripted].sort().map((content) => ({ content }))
  if (asked.length > 0) scriptChecker(assertion)(fingerprintsOf({ name: 'trials' }, asked))
}

/** A script cannot notice that its question changed, so a snapshot does. Its entry is claimed at once. */
function scriptChecker(assertion: Assertion): (asked: Iterable<string>) => void {
  const { trial } = assertion
  if (trial) return ([asked]) => void trial.scripted.add(asked!)
  const entry = assertion.snapshot(SCRIPT_HINT)
  return (asked) => matchScriptSnapshot(entry, asked)
}

function matchScriptSnapshot(entry: ClaimedEntry, fingerprints: Iterable<string>): void {
  const { stored, mode } = entry
  let asked = ''
  for (const fingerprint of fingerprints) {
    if (stored !== undefined && fits(stored, fingerprint)) return entry.keep()
    asked ||= fingerprint
    if (stored === undefined) break
  }
  entry.miss()
  entry.replace(asked)
  if (stored === undefined && mode === 'none') {
    throw new NotRunError(
      'there is no snapshot of what this script was written for, and CI writes none',
      'Run the test locally and commit its snapshot file, or use fakeJudge({ snapshot: false }).',
    )
  }
  if (stored !== undefined && mode !== 'all') {
    throw new NotRunError(
      `the script was written for something else: what it is asked has changed (was ${stored}, now ${asked})`,
      'Check that the scripted answer still fits, then run with -u.',
    )
  }
}
