export { DEFAULT_AUTONOMY_CONFIG } from './defaults.js'
export { evaluateAutonomy, wouldAutoApprove } from './evaluate.js'
export { type AutonomyMetricsSnapshot, getAutonomyMetrics, resetAutonomyMetrics } from './metrics.js'
export type {
  Action,
  AgentAutonomyConfig,
  AutonomyContext,
  AutonomyDirective,
  RiskRule,
  RiskTier,
  ToolCallAction,
} from './types.js'
