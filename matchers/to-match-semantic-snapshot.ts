import { NotRunError } from '../src/core/errors.js'
import { UNKNOWN } from '../src/core/markers.js'
import { once } from '../src/core/once.js'
import type { Json } from '../src/core/plain.js'
import { hasUnclaimedStray } from '../src/fake/strays.js'
import { driftKind } from '../src/judge/questions/drift.js'
import { isRun, runValuesOf } from '../src/run/transcript.js'
import { comparable, fits, hasNames, labelsIn, variablesFor } from '../src/secrets/holders.js'
import { hashWithVariables, preparer, readingsOf, renumbered } from '../src/secrets/judged.js'
import type { Assertion, MatchResult } from './kit/assertion.js'
import { asStored, parseBaseline, readBaseline, splitHash, writeBaseline } from './kit/baseline.js'
import { isBlank } from './kit/blank.js'
import { defineMatcher } from './kit/define-matcher.js'
import { driftOptions, driftQuestion, type DriftQuestion, withValues } from './kit/drift-question.js'
import { driftResult, judgeDrift } from './kit/drift-result.js'
import { knownYes } from './kit/judge.js'
import type { DriftOptions } from './kit/types.js'

const TO_UPDATE = 'run with -u to update the baseline'

const countSecrets = (json: Json): number => JSON.stringify(json).split('[redacted:').length

export const toMatchSemanticSnapshot = defineMatcher({
  name: 'toMatchSemanticSnapshot',
  async: 'always',
  signature: () => ['output', ''],
  async run(assertion) {
    const { subject, negated } = assertion
    if (negated)
      throw new TypeError(
        'toMatchSemanticSnapshot() cannot be used with .not. Use .not.toBeSemanticallyStable(baseline).',
      )
    // Claimed first, so that an assertion that throws does not hand its baseline to the next one.
    const entry = assertion.snapshot()
    const options = assertion.options(0, driftOptions)
    const draft = driftQuestion(assertion, { actualOutput: subject, expectedOutput: null }, options)
    const { redact } = assertion.settings
    const { all } = readingsOf(draft.content.output, variablesFor(entry.stored ?? ''))
    const readings = all.map((reading) => asStored(renumbered(reading)))
    const output = readings[0]!
    const hash = once(() => hashWithVariables(draft.plain.output, options.ignore, redact, runValuesOf(subject)))
    const text = writeBaseline(output, hash)

    if (entry.stored !== undefined) {
      const [stored, storedHash] = splitHash(entry.stored)
      // With a dummy, the question has to be about the reading that was stored.
      const match = readings.find((one) => fits(stored, writeBaseline(one)))
      const isSame = match !== undefined || (storedHash && !hasNames(labelsIn(text)) && storedHash === hash())
      const now = match ?? output
      const read = isSame ? now : readBaseline(stored)
      const baseline = isSame ? now : readingsOf(preparer(options.ignore, redact)(read, true)).safe
      const [before, after] = isSame ? [now, now] : comparable(baseline, now)
      const question = withValues(draft, before, after, (earlier) =>
        earlier(options.ignore, redact)(parseBaseline(stored)),
      )
      let result: MatchResult | undefined
      try {
        if (entry.mode !== 'all') result = await judgeDrift(assertion, [question], options, TO_UPDATE)
        // A baseline may be older than the rule that hides a secret in it. Then `-u` must not keep it.
        else if (countSecrets(baseline) <= countSecrets(read)) result = await knownToHold(assertion, question, options)
      } finally {
        if (!result?.held) entry.miss()
      }
      // A trial that fails is for its rate to judge, so the runner must not count a failed snapshot.
      if (result && (result.held || assertion.trial)) entry.keep()
      else if (result) entry.replace(text)
      if (result) return result
    } else if (entry.mode === 'none') {
      entry.replace(text)
      throw new NotRunError(
        'there is no baseline in the snapshot file, and CI writes none',
        'Run the test locally, and commit its snapshot file.',
      )
    }

    if (hasUnclaimedStray()) {
      throw new NotRunError(
        "a model call got no answer, so the output may be the app's excuse, and no baseline was written",
        'Fix that call first. If the test means to cause it, call claimStrays() before this assertion.',
      )
    }
    if (isBlank(output) || (isRun(subject) && !subject.text.trim() && subject.toolCalls.length === 0)) {
      throw new NotRunError(
        `the output is ${output === null ? 'null' : 'blank'}, which has no meaning to keep, so no baseline was written`,
        'Fix the code that made the output. If it should be empty, assert that with toEqual().',
      )
    }
    // An output that breaks its contract must not become the baseline.
    const result = await judgeDrift(assertion, [withValues(draft, output, output)], options, TO_UPDATE)
    if (!result.held) return result
    entry.replace(text)
    return { ...result, summary: () => 'baseline written' }
  },
})

/** Under `-u` no judge is paid to compare: a baseline stays if a pin or script says it holds, and is replaced if not. */
async function knownToHold(
  assertion: Assertion,
  question: DriftQuestion,
  options: DriftOptions,
): Promise<MatchResult | undefined> {
  if (question.settled) return judgeDrift(assertion, [question], options, TO_UPDATE)
  // The first release's marker says too little to keep.
  if (JSON.stringify(question.content.baseline).includes(UNKNOWN)) return undefined
  const judged = await knownYes(assertion, driftKind, question)
  return judged && driftResult(assertion, [question], judged, options, TO_UPDATE)
}
