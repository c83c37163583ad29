import type { AgentAutonomyConfig } from './types.js'

const DEFAULTS: Required<AgentAutonomyConfig> = {
  riskTolerance: 'moderate',
  get maxAutonomousSteps(): number {
    const text = process.env.EXPECT_AGENT_MAX_STEPS?.trim()
    if (!text) return 10
    return /^\d+$/.test(text) ? Number(text) : Number.NaN
  },
  requiresApproval: Object.freeze([]),
  autoApprove: Object.freeze([]),
  verificationTimeoutMinutes: 5,
  rules: Object.freeze([]),
}

/**
 * What applies where a config is silent. `maxAutonomousSteps` reads `EXPECT_AGENT_MAX_STEPS` on each use. The empty
 * `rules` is not enumerable, so a copy or a comparison sees the five settings alone.
 */
export const DEFAULT_AUTONOMY_CONFIG: Required<AgentAutonomyConfig> = Object.freeze(
  Object.defineProperty(DEFAULTS, 'rules', { enumerable: false }),
)
