import { mapText } from '../src/core/plain.js'
import { clip, count } from '../src/core/text.js'
import { optionsSchema } from '../src/runtime/option-schema.js'
import type { Matcher } from './assertion.js'
import { firstFew, type Row } from './message.js'
import { textList } from './output.js'
import { catalogueOf, notesOn, route, showSubject, triggerOptions } from './trigger/route.js'
import type { TriggerOptions } from './types.js'

const options = optionsSchema<TriggerOptions>(triggerOptions)
const MAX_SHOWN = 10

export const toTriggerOn: Matcher = {
  name: 'toTriggerOn',
  async: 'always',
  signature: (subject, [prompts]) => [showSubject(subject), Array.isArray(prompts) ? 'prompts' : 'prompt'],
  async run(assertion) {
    const { args, negated } = assertion
    const prompts = textList(args[0], 'prompt')
    const catalogue = catalogueOf(assertion, assertion.options(1, options).against)
    const { own, entries } = catalogue
    if (own.length > 1 && !negated) {
      throw new TypeError(
        `toTriggerOn() takes one skill, but the subject has ${own.length}: ${clip(own.join(', '), 200)}. Name one, or use toPassTriggerEval().`,
      )
    }

    const expected = negated ? null : own[0]!
    const fires = (actual: string | null): boolean => actual !== null && own.includes(actual)
    const { answers, source } = await route(
      assertion,
      catalogue,
      prompts.map((prompt) => ({ prompt, expect: expected })),
      (_, actual) => fires(actual),
    )
    const cases = answers.map((actual, at) => ({
      prompt: prompts[at]!,
      expected,
      actual,
      ok: fires(actual) !== negated,
    }))
    const failed = cases.filter(({ ok }) => !ok)
    const who = own.length > 1 ? 'the skills' : own[0]
    const summary = (): string =>
      `${who} fired on ${answers.filter(fires).length} of ${count(cases.length, 'prompt')} (needs ${negated ? 'none' : 'all'})`

    return {
      held: failed.length === 0,
      judged: true,
      source,
      summary,
      explain(redact) {
        const involved = new Set([expected, ...failed.slice(0, MAX_SHOWN).map(({ actual }) => actual)])
        const described = [...involved].flatMap((name) => entries.find((entry) => entry.name === name) ?? [])
        return [
          [['Result', summary()]],
          ...firstFew(failed, MAX_SHOWN, ({ prompt, actual }) => [
            [
              ['Prompt', clip(redact(prompt), 500)],
              ['Winner', actual ?? 'none: no skill fired'],
            ],
          ]),
          described.map(({ name, description }): Row => [
            name === expected || negated ? 'Ours' : 'Rival',
            `${name}: ${description}`,
          ]),
          notesOn(catalogue).map((note): Row => ['Note', note]),
        ]
      },
      next() {
        if (negated) return `Narrow the description of ${failed[0]!.actual}, or say in it when not to use it.`
        const rival = failed.find(({ actual }) => actual !== null)?.actual
        return rival
          ? `Say in the description of ${who} what sets it apart from ${rival}.`
          : `Name this kind of request in the description of ${who}.`
      },
      detail: (redact) => ({ kind: 'trigger', ...mapText({ own, cases, notes: notesOn(catalogue) }, redact) }),
    }
  },
}
