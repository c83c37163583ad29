import { NotRunError } from '../src/core/errors.js'
import { andThen } from '../src/core/maybe-promise.js'
import { type Json, mapKeysAndText, mapText, show, toPlain } from '../src/core/plain.js'
import { clip, count, describeValue, firstFew } from '../src/core/text.js'
import { type Claim, type GroundingContent, groundingKind } from '../src/judge/questions/grounding.js'
import { checkRun, contextOf, isRun, runValuesOf } from '../src/run/transcript.js'
import { optionsSchema } from '../src/runtime/option-schema.js'
import { prepareFields, preparers } from '../src/secrets/judged.js'
import type { MatchResult, Redact } from './kit/assertion.js'
import { defineMatcher } from './kit/define-matcher.js'
import { checkOutput, checkSomethingLeft, MAX_REPORTED_LENGTH, outputOptions } from './kit/inputs.js'
import { askJudge, type Judged } from './kit/judge.js'
import type { Section } from './kit/message.js'
import type { OutputOptions } from './kit/types.js'

const MAX_SHOWN_CLAIMS = 10

const groundingOptions = optionsSchema<OutputOptions>(outputOptions)

const isGrounded = (claims: Claim[]): boolean => claims.length > 0 && claims.every(({ supported }) => supported)

export const toBeGroundedIn = defineMatcher({
  name: 'toBeGroundedIn',
  async: 'always',
  signature: () => ['output', 'context'],
  run(assertion) {
    const { args, negated } = assertion
    const subject = isRun(assertion.subject) ? checkRun(assertion.subject).text : assertion.subject
    checkOutput(subject, 'output')
    const texts = textsOf(isRun(args[0]) ? contextOf(args[0]) : args[0])
    const { ignore, input } = assertion.options(1, groundingOptions)
    const prepare = preparers([assertion.subject, args[0]].flatMap(runValuesOf))(ignore, assertion.settings.redact)
    const given = { output: toPlain(subject, 'output'), ...(input !== undefined && { input: toPlain(input, 'input') }) }
    const prepareContext = (): string[] => (toPlain(texts, 'context') as string[]).map((text) => show(prepare(text)))
    // First, so that a secret which only the context gives away goes from the output too.
    const context = prepareContext()
    const judged = prepareFields(given, prepare)
    const { output } = judged
    checkSomethingLeft(ignore, output)
    checkSomethingLeft(ignore, context)
    if (output === null || !show(output).trim())
      throw new NotRunError('the output is blank, so it makes no claim to check', 'Fix the code that made the output.')
    const content: GroundingContent = { context: prepare.foundAny?.() ? prepareContext() : context, ...judged }
    const question = { content, vote: isGrounded, original: () => (ignore ? output : subject) }
    return andThen(askJudge(assertion, groundingKind, [question]), (answers) => resultOf(output, answers, negated))
  },
})

function textsOf(given: unknown): string[] {
  const texts: unknown[] = Array.isArray(given) ? Array.from(given) : [given]
  for (const text of texts) {
    if (typeof text !== 'string')
      throw new TypeError(`The context must be a run, a text or a list of texts, but has ${describeValue(text)}.`)
  }
  const filled = (texts as string[]).filter((text) => text.trim())
  if (filled.length === 0) throw new TypeError('The context is empty, so nothing could be grounded in it.')
  return filled
}

function resultOf(output: Json, { answers, source }: Judged<Claim[]>, negated: boolean): MatchResult {
  const claims = answers[0]!
  if (claims.length === 0) {
    throw new NotRunError(
      `the judge found no claim in the output, so nothing was checked (${source()})`,
      'If the output states no fact, test it with toSatisfyRubric(). If it does, use a stronger judge.',
    )
  }
  const ungrounded = claims.filter(({ supported }) => !supported)
  if (negated && ungrounded.length > 0 && ungrounded.every(({ unproven }) => unproven)) {
    throw new NotRunError(
      `the judge called every claim supported, but did not quote the context for each (${source()})`,
      'If the claims are in the context, remove .not. If they are not, use a stronger judge.',
    )
  }
  const shown = negated ? claims : ungrounded
  const summary = (): string =>
    `${claims.length - ungrounded.length} of ${count(claims.length, 'claim')} grounded (needs ${negated ? 'one that is not' : 'all'})`
  const says = (claim: Claim, redact: Redact): string => clip(redact(findingOf(claim)), 1000)
  return {
    held: isGrounded(claims) !== negated,
    judged: true,
    source,
    summary,
    explain: (redact) => [
      [['Result', summary()]],
      ...firstFew(shown, MAX_SHOWN_CLAIMS, (claim): Section[] => [
        [
          ['Claim', clip(redact(claim.claim), 1000)],
          ['Context', says(claim, redact)],
        ],
      ]),
      [['Output', clip(show(mapKeysAndText(output, redact)), 2000)]],
    ],
    next: () =>
      negated
        ? 'Every claim is in the context. If that is right, remove .not.'
        : 'Fix the output, or add what supports these claims to the context.',
    outline: (redact) =>
      firstFew(shown, MAX_SHOWN_CLAIMS, (claim) => [`${claim.claim} Context: ${says(claim, redact)}`]),
    detail: (redact) => ({
      kind: 'grounding',
      output: clip(show(mapKeysAndText(output, redact)), MAX_REPORTED_LENGTH),
      claims: mapText(
        claims.map((claim) => ({ claim: claim.claim, ok: claim.supported, finding: findingOf(claim) })),
        redact,
      ),
    }),
  }
}

function findingOf({ passage, invented }: Claim): string {
  if (passage === null) return 'says nothing about this'
  return invented ? `does not hold the passage that the judge quoted, "${passage}"` : `says "${passage}"`
}
