import type { AgentAutonomyConfig } from 'expect-agent'

/** Money never moves without a person. The built-in rules cover the rest. */
export const policy: AgentAutonomyConfig = { requiresApproval: ['refund_*'], maxAutonomousSteps: 5 }
