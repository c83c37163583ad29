import { andThen } from '../src/core/maybe-promise.js'
import { mapKeysAndText, mapText, show, toPlain } from '../src/core/plain.js'
import { formatScore } from '../src/core/proportion.js'
import { clip, count, firstFew } from '../src/core/text.js'
import { type RubricContent, rubricKind } from '../src/judge/questions/rubric.js'
import { runValuesOf } from '../src/run/transcript.js'
import { optionsSchema } from '../src/runtime/option-schema.js'
import { prepareFields, preparers, type Preparer } from '../src/secrets/judged.js'
import type { RubricVerdict } from '../src/semantic/types.js'
import { scoreSchema } from '../src/semantic/verdict.js'
import type { MatchResult } from './kit/assertion.js'
import { defineMatcher } from './kit/define-matcher.js'
import { checkOutput, checkSomethingLeft, MAX_REPORTED_LENGTH, outputOptions, textList } from './kit/inputs.js'
import { askJudge, type Judged } from './kit/judge.js'
import type { Section } from './kit/message.js'
import type { RubricOptions } from './kit/types.js'

const rubricOptions = optionsSchema<RubricOptions>(() => ({ ...outputOptions(), threshold: scoreSchema() }))

const meets =
  (needs: number) =>
  (verdict: RubricVerdict): boolean =>
    verdict.score >= needs

export const toSatisfyRubric = defineMatcher({
  name: 'toSatisfyRubric',
  async: 'always',
  signature: () => ['output', 'rubric'],
  run(assertion) {
    const { subject, args, negated } = assertion
    checkOutput(subject, 'output')
    const { threshold: needs = 0.75, ignore, input } = assertion.options(1, rubricOptions)
    const { settings } = assertion
    const given = { output: toPlain(subject, 'output'), ...(input !== undefined && { input: toPlain(input, 'input') }) }
    const preparer = preparers(runValuesOf(subject))
    const judged = prepareFields(given, preparer(ignore, settings.redact))
    const { output } = judged
    checkSomethingLeft(ignore, output)
    const rubricOf = (text: string, prepared: Preparer): string =>
      prepared(undefined, settings.redact)(toPlain(text, 'rubric')) as string
    const vote = meets(needs)
    const questions = textList(args[0], 'rubric').map((text) => ({
      content: { rubric: rubricOf(text, preparer), ...judged },
      inFormat1: (earlier: Preparer) => ({
        rubric: rubricOf(text, earlier),
        ...prepareFields(given, earlier(ignore, settings.redact)),
      }),
      vote,
      original: () => (ignore ? output : subject),
    }))

    const contents = questions.map(({ content }) => content)
    return andThen(askJudge(assertion, rubricKind, questions), (answers) => resultOf(contents, answers, needs, negated))
  },
})

function resultOf(
  contents: RubricContent[],
  { answers, source }: Judged<RubricVerdict>,
  needs: number,
  negated: boolean,
): MatchResult {
  const { output } = contents[0]!
  const vote = meets(needs)
  const rubrics = answers.map((verdict, at) => ({
    rubric: contents[at]!.rubric,
    ...verdict,
    ok: vote(verdict) !== negated,
  }))
  const failed = rubrics.filter(({ ok }) => !ok)
  const measure = (score: number): string => `${formatScore(score, needs)} (needs ${negated ? 'under ' : ''}${needs})`
  return {
    held: failed.length === 0,
    judged: true,
    source,
    summary: () =>
      rubrics.length > 1
        ? `${answers.filter(vote).length} of ${count(rubrics.length, 'rubric')} met`
        : `score ${measure(rubrics[0]!.score)}`,
    explain: (redact) => [
      ...firstFew(failed, 10, ({ rubric, score, reasoning }): Section[] => [
        [
          ['Rubric', clip(redact(rubric), 1000)],
          ['Score', measure(score)],
          ['Reason', clip(reasoning, 1000)],
        ],
      ]),
      [['Output', clip(show(mapKeysAndText(output, redact)), 2000)]],
    ],
    next: () =>
      negated
        ? 'The output meets this rubric. Fix the output, or remove .not.'
        : 'Fix the output, or reword the rubric if the judge misread it.',
    detail: (redact) => ({
      kind: 'rubric',
      needs,
      output: clip(show(mapKeysAndText(output, redact)), MAX_REPORTED_LENGTH),
      rubrics: mapText(rubrics, redact),
    }),
  }
}
