import { expect, test } from 'vitest'
import { TABLES } from '../../../src/autonomy/risk/known.js'
import { isRuleText } from '../../../src/autonomy/risk/rule.js'
import { DRY_RUNS } from '../../../src/autonomy/risk/tables/options.js'
import { VERBS } from '../../../src/autonomy/risk/tables/verbs.js'
import { WRAPPERS } from '../../../src/autonomy/risk/tables/wrappers.js'
import { decide, tierOf } from '../step.js'

test('every built-in row is well formed', () => {
  const texts = [...TABLES.flat(), ...WRAPPERS, { match: DRY_RUNS }].flatMap(({ match }) => match)
  // The shell's own `[`, `:` and `.` are no names for a user's rule.
  expect(texts.filter((text) => !isRuleText(text.replace(/\|[[:.](?=\||$)/g, '')))).toEqual([])
})

test('no verb is of two kinds', () => {
  const verbs = Object.values(VERBS).flatMap((list) => list.split(/\s+/))
  expect(verbs.filter((verb, at) => verbs.indexOf(verb) !== at)).toEqual([])
})

test.each([
  ['acme', 'env X=1 ./bin/acme.sh anything', true],
  ['acme|zeta flip|flop', 'zeta FLOP now', true],
  ['acme flip', 'acme --cell eu flip', true],
  ['acme flip', 'acme cell flip', false],
  ['acme ... flip', 'acme cell eu flip', true],
  ['acme * flip', 'acme cell flip', true],
  ['acme flip-*', 'acme flip-all', true],
  ['acme flip $', 'acme flip one', false],
  ['acme flip !one|two', 'acme flip three', true],
  ['acme flip !one|two', 'acme flip two', false],
  ['acme -g|--global', 'acme flip -xg', true],
  ['acme -g|--global', 'acme flip -- -g', false],
  ['acme !--safe', 'acme --safe', false],
  ['acme --cell=eu|us', 'acme --cell us', true],
  ['acme --cell=eu|us', 'acme --cell=asia', false],
  ['acme --cell=<production>', 'acme --cell shop-prod', true],
  ['acme ... <system>', 'acme flip /etc/acme', true],
  ['acme flip', 'acme flip --dry-run', false],
  ['git commit', 'git -C a commit', true],
  ['npm run flip', 'npm run flip', true],
  ['flip_cell', { name: 'flip_cell' }, true],
  ['flip_cell', { name: 'mcp__acme__flip_cell' }, true],
])('the rule %j on %j: %s', (match, action, matches) => {
  expect(tierOf(action, { rules: [{ match, tier: 'danger_zone' }] }) === 'danger_zone').toBe(matches)
})

test('a rule replaces a guess, and never lowers a built-in row', () => {
  const config = { riskTolerance: 'conservative', rules: [{ match: ['acme purge', 'git push'], tier: 'advisory' }] }
  expect(decide('acme purge', config).continue).toBe(true)
  expect(tierOf('git push', config)).toBe('confirm')
})

test('a finding gives the reason of the rule, or else the rule', () => {
  const rule = { match: 'acme flip', tier: 'confirm' }
  expect(decide('acme flip', { rules: [rule] }).finding!.rule).toBe('matches the rule "acme flip"')
  expect(decide('acme flip', { rules: [{ ...rule, reason: 'moves traffic' }] }).finding!.rule).toBe('moves traffic')
})
