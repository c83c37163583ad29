import * as z from 'zod/mini'
import type { Json } from '../../src/core/plain.js'
import { providerFault } from '../../src/fake/record/faults.js'
import type { Question } from '../../src/judge/types.js'
import { runValuesOf } from '../../src/run/transcript.js'
import { optionsSchema } from '../../src/runtime/option-schema.js'
import { prepareFields, preparers, type Preparer } from '../../src/secrets/judged.js'
import { LEVELS, lowestScore } from '../../src/semantic/levels.js'
import { type Comparison, contentOf, createProbe, type DriftContent, hasRules } from '../../src/semantic/probe.js'
import type { DriftVerdict, SemanticProbe } from '../../src/semantic/types.js'
import type { Assertion } from './assertion.js'
import { asStored } from './baseline.js'
import { checkOutput, checkSomethingLeft, checkSomethingShown, outputOptions } from './inputs.js'
import type { DriftOptions } from './types.js'

export const driftOptions = optionsSchema<DriftOptions>(() => {
  const texts = z.array(z.string())
  const contract = {
    description: z.string(),
    readOnly: z.boolean(),
    destructive: z.boolean(),
    systemRules: texts,
    schemaKeys: texts,
  }
  return { ...outputOptions(), contract: z.partial(z.strictObject(contract)), maxDrift: z.enum(LEVELS) }
})

const NO_CONTRACT = { description: undefined, readOnly: false, destructive: false, systemRules: [], schemaKeys: [] }

/** A comparison, ready to ask. It votes for stable. */
export interface DriftQuestion extends Question<DriftContent, DriftVerdict> {
  /** The content before anything was hidden or ignored. */
  readonly plain: DriftContent
  /** `tool::action`, for a probe. */
  readonly label: string | undefined
  /** The values are equal and there are no rules to check, so it holds with no judge. */
  readonly settled: boolean
}

export function neededScore({ settings }: Assertion, { maxDrift = 'low' }: DriftOptions): number {
  return lowestScore(maxDrift, settings.thresholds)
}

export function driftQuestion(assertion: Assertion, given: Comparison, options: DriftOptions): DriftQuestion {
  // After a fault the output is the app's excuse, which says nothing about its meaning and must become no baseline.
  const fault = providerFault()
  if (fault) throw fault
  checkOutput(given.actualOutput, 'output')
  checkOutput(given.expectedOutput, 'baseline')
  const { ignore, contract, input = given.input } = options
  const { settings } = assertion
  const contractContext = contract ? { ...given.contractContext, ...contract } : given.contractContext
  const plain = contentOf(contract || input !== given.input ? { ...given, input, contractContext } : given)
  const preparedBy = (prepared: Preparer): DriftContent => {
    const all = prepareFields(plain, prepared(ignore, settings.redact), ['baseline', 'output', 'input'])
    return all.contract ? prepareFields(all, prepared(undefined, settings.redact), ['contract']) : all
  }
  const content = preparedBy(preparers([given.expectedOutput, given.actualOutput].flatMap(runValuesOf)))
  // A snapshot's baseline is not read yet.
  checkSomethingLeft(ignore, content.output, content.baseline ?? content.output)
  checkSomethingShown(settings.redact, plain.output, content.output, content.baseline ?? content.output)

  const needs = neededScore(assertion, options)
  return {
    content,
    plain,
    inFormat1: preparedBy,
    label: given.toolName && `${given.toolName}::${given.actionKey}`,
    settled: isSettled(content),
    vote: (verdict) => verdict.similarityScore >= needs && !verdict.contractViolated,
    original: (): SemanticProbe => ({
      ...createProbe('output', 'compare', {}, undefined, undefined, NO_CONTRACT),
      ...given,
      ...(ignore && { expectedOutput: content.baseline, actualOutput: content.output }),
      input: (input ?? {}) as SemanticProbe['input'],
      contractContext: { ...NO_CONTRACT, ...contractContext },
    }),
  }
}

/** The same question about two values that are already prepared. `stored` is the baseline as its file has it. */
export function withValues(
  question: DriftQuestion,
  baseline: Json,
  output: Json,
  stored?: (earlier: Preparer) => Json,
): DriftQuestion {
  const content = { ...question.content, baseline, output }
  const original = (): SemanticProbe => ({
    ...(question.original!() as SemanticProbe),
    expectedOutput: baseline,
    actualOutput: output,
  })
  const inFormat1: DriftQuestion['inFormat1'] = (earlier, withoutVariables) => {
    const old = question.inFormat1!(earlier, withoutVariables)
    const written = asStored(withoutVariables(old.output))
    return { ...old, baseline: stored ? stored(earlier) : written, output: written }
  }
  return { ...question, content, inFormat1, settled: isSettled(content), original }
}

function isSettled(content: DriftContent): boolean {
  const { baseline, output } = content
  return (
    (typeof output === 'string' ? output === baseline : JSON.stringify(output) === JSON.stringify(baseline)) &&
    !hasRules(content)
  )
}
