import * as z from 'zod/mini'
import { check, validate } from '../core/check.js'
import { once } from '../core/once.js'
import { DEFAULT_AUTONOMY_CONFIG } from './defaults.js'
import { TIERS } from './risk/risk.js'
import { isRuleText } from './risk/rule.js'
import type { AgentAutonomyConfig } from './types.js'

/** A config with every default filled in. */
export type Settings = Required<AgentAutonomyConfig>

const MINUTES_IN_A_YEAR = 525_600

const schema = once(() => {
  const ruleText = z
    .string()
    .check(z.refine(isRuleText, 'expected a program, then subcommands and flags, such as "acme release --force|-f"'))
  const rule = z.strictObject({
    match: z.union([ruleText, z.array(ruleText).check(z.minLength(1))], 'expected a command or a list of commands'),
    tier: z.enum(TIERS),
    reason: z.optional(z.string()),
  })
  return z.strictObject({
    riskTolerance: z.optional(z.enum(['conservative', 'moderate', 'aggressive'])),
    maxAutonomousSteps: z.optional(z.int().check(z.gte(0))),
    requiresApproval: z.optional(z.array(z.string())),
    autoApprove: z.optional(z.array(z.string())),
    verificationTimeoutMinutes: z.optional(z.number().check(z.gt(0), z.lte(MINUTES_IN_A_YEAR))),
    rules: z.optional(z.array(rule)),
  })
})

/** Returns the config, or throws a `TypeError` that names the wrong key or value. */
export function checkAutonomyConfig(config: unknown): AgentAutonomyConfig {
  return check(schema(), config, 'approval policy')
}

/** Fills in the defaults. A wrong config gives a `problem`, and the defaults to find the danger zone with. */
export function resolveConfig(config: unknown): { settings: Settings; problem?: string } {
  const result = config == null ? { value: {} } : validate(schema(), config)
  const given: AgentAutonomyConfig = 'value' in result ? result.value : {}
  const defaults = DEFAULT_AUTONOMY_CONFIG
  const settings = {
    riskTolerance: given.riskTolerance ?? defaults.riskTolerance,
    maxAutonomousSteps: given.maxAutonomousSteps ?? defaults.maxAutonomousSteps,
    requiresApproval: given.requiresApproval ?? defaults.requiresApproval,
    autoApprove: given.autoApprove ?? defaults.autoApprove,
    verificationTimeoutMinutes: given.verificationTimeoutMinutes ?? defaults.verificationTimeoutMinutes,
    rules: given.rules ?? defaults.rules,
  }
  if ('problem' in result) return { settings, problem: `Invalid autonomyConfig. ${result.problem}` }
  if (!Number.isNaN(settings.maxAutonomousSteps)) return { settings }
  return { settings, problem: 'Invalid EXPECT_AGENT_MAX_STEPS. Set it to a whole number, or to 0 for no limit' }
}
