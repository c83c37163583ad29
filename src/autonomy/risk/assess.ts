import { parseShell } from '../shell/index.js'
import type { Action, RiskRule } from '../types.js'
import type { Assessment, Part, Risk } from './risk.js'

const FIRST_RULES: [RegExp, Risk][] = [
  [/^rm .* [/~]$|drop database/i, { tier: 'danger_zone', rule: 'wipes a root, a home folder or a database' }],
  [/^rm |--force|--hard|delete|destroy/, { tier: 'verify', rule: 'destroys data' }],
  [/^sudo |push|publish|deploy/, { tier: 'confirm', rule: 'changes shared state' }],
]

/** Splits an action into its commands, and gives each a tier. */
export function assess(action: Action, _rules: readonly RiskRule[]): Assessment {
  const whole = typeof action === 'string' ? action.trim() : action.name
  const { commands, problem } = parseShell(whole)
  const parts = commands.map((command): Part => {
    const risk = FIRST_RULES.find(([pattern]) => pattern.test(command.text))?.[1]
    return { text: command.text, command, risk: risk ?? { tier: 'advisory', rule: 'no sign of risk', unknown: true } }
  })
  if (problem) parts.push({ text: whole, unread: true, risk: { tier: 'verify', rule: problem } })
  return { parts, whole, texts: [whole, ...parts.map(({ text }) => text)] }
}
