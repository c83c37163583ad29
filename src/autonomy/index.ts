export * from './public.js'
export { createApprovalGate } from './gate/index.js'
export type {
  ApprovalGate,
  ApprovalGateOptions,
  ChallengeDisplay,
  GateEvent,
  VerificationFailure,
  VerificationResult,
} from './gate/types.js'
export type {
  ClaudeCodeMode,
  ClaudeCodePolicyOptions,
  ClaudeCodeSettings,
  HostHook,
  HostPolicy,
  HostRule,
  HostRuleWarning,
} from './host/types.js'
export type { ApprovalDecision, ApprovalFunction, ApprovalOutcome, ApprovalPolicy } from './policy-types.js'
