import type { ZodMiniObject } from 'zod/mini'
import { describeValue, isRecord } from '../src/core/text.js'
import { checkFunctionCode } from '../src/semantic/function-code.js'
import { type Comparison, isProbe } from '../src/semantic/probe.js'
import type { Assertion } from './kit/assertion.js'
import { defineMatcher } from './kit/define-matcher.js'
import { driftOptions, driftQuestion } from './kit/drift-question.js'
import { judgeDrift } from './kit/drift-result.js'

const holdsProbes = (subject: unknown): boolean => (Array.isArray(subject) ? subject.some(isProbe) : isProbe(subject))

export const toBeSemanticallyStable = defineMatcher({
  name: 'toBeSemanticallyStable',
  async: 'always',
  signature: (subject, args) =>
    holdsProbes(subject)
      ? [Array.isArray(subject) ? 'probes' : 'probe', '']
      : ['output', args.length > 0 ? 'baseline' : ''],
  run(assertion) {
    const probed = holdsProbes(assertion.subject)
    const comparisons = probed ? probesOf(assertion.subject) : [pairOf(assertion)]
    const options = assertion.options(probed ? 0 : 1, driftOptions)
    const questions = comparisons.map((comparison) => driftQuestion(assertion, comparison, options))
    for (const [at, { plain }] of questions.entries()) checkFunctionCode(comparisons[at]!, plain, options.ignore)
    return judgeDrift(assertion, questions, options, 'update the baseline')
  },
})

function probesOf(subject: unknown): Comparison[] {
  return Array.from(Array.isArray(subject) ? subject : [subject], (probe: unknown, index) => {
    if (isProbe(probe)) return probe
    throw new TypeError(`Item ${index} of the probes is ${describeValue(probe)}. Make each with createProbe().`)
  })
}

function pairOf({ subject, args }: Assertion): Comparison {
  const [baseline] = args
  // Options in the baseline's place would be judged as a very different output, which passes under `.not`.
  const keys = args.length === 1 && isRecord(baseline) ? Object.keys(baseline) : []
  const { shape } = driftOptions() as ZodMiniObject
  const onlyOptions =
    keys.length > 0 && keys.every((key) => Object.hasOwn(shape, key) && !(isRecord(subject) && key in subject))
  if (args.length > 0 && !onlyOptions) return { actualOutput: subject, expectedOutput: baseline }
  if (Array.isArray(subject) && subject.length === 0)
    throw new TypeError('Got an empty list of probes, so there is nothing to check.')
  throw new TypeError(
    `toBeSemanticallyStable() needs a baseline, or a probe as its subject, but got ${describeValue(subject)} and ${onlyOptions ? 'what looks like options. If that is the baseline, pass {} after it' : 'no baseline'}.`,
  )
}
