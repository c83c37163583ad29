import type { Rule } from './rules.js'

/** From the strictest. `ask` is a rule, which prompts in every mode that can prompt; `prompt` is left to the mode. */
const KINDS = ['deny', 'ask', 'prompt', 'allow'] as const

/** What the rules say of a call or a part of one, before the mode has its say. */
export interface Verdict {
  kind: (typeof KINDS)[number]
  reason: string
  rule?: Rule
  command?: string
}

export const ONLY_READS: Verdict = { kind: 'deny', reason: 'No rule matches, and the plan mode only reads.' }

export function nameOf({ written }: Rule): string {
  return `${written.list} rule ${written.rule} (${written.source})`
}

export function byRule(rule: Rule): Verdict {
  return { kind: rule.written.list, reason: `The ${nameOf(rule)} matches.`, rule }
}

/** The strictest verdict. Among equals the first that a rule gave, since that is what a user can change. */
export function strictest(verdicts: Verdict[]): Verdict {
  return verdicts.reduce((worst, next) => {
    const difference = KINDS.indexOf(next.kind) - KINDS.indexOf(worst.kind)
    return difference < 0 || (difference === 0 && next.rule && !worst.rule) ? next : worst
  })
}
