import type { Action, AutonomyContext, AutonomyDirective } from '../types.js'

/** What a person must be shown, in a place that the agent cannot read. */
export interface ChallengeDisplay {
  /** The six characters that the person gives the agent to approve. */
  displayCode: string
  /** The challenge's id, which the agent has too. */
  verificationId: string
  /** Who is asking. */
  agentName: string
  /** What the code approves. The agent wrote it, so show it as plain text. */
  action: Action
  /** Why it needs a person. */
  reason: string
  /** When the code lapses, in ISO 8601. */
  expiresAt: string
  /** All of the above as plain text, ready to show. */
  message: string
  /** Aborts once the code is used or replaced, so that the display can close. */
  signal: AbortSignal
}

/** Why a verification failed. */
export type VerificationFailure =
  | 'invalid_id'
  | 'rate_limited'
  | 'unknown_challenge'
  | 'expired'
  | 'wrong_code'
  | 'not_shown'
  | 'state_unavailable'

/** The answer to a verification. It never holds a code, so all of it can go to the agent. */
export interface VerificationResult {
  /** Whether the agent may now run the challenged action, once. */
  verified: boolean
  /** Why not. */
  reason?: VerificationFailure
  /** What happened and what to do next, in words. */
  message: string
  /** Whose challenge it was, when that is known. */
  agentName?: string
}

/** One entry for an audit log. It never holds a code, right or wrong. */
export interface GateEvent {
  /** What happened. */
  type:
    | 'DANGER_ZONE_TRIGGERED'
    | 'VERIFICATION_ATTEMPTED'
    | 'VERIFICATION_SUCCEEDED'
    | 'VERIFICATION_FAILED'
    | 'VERIFICATION_EXPIRED'
    | 'DISPLAY_FAILED'
  /** When, in ISO 8601. */
  timestamp: string
  /** Whose challenge it was, when that is known. */
  agentName?: string
  /** The challenge's id, when it is a well-formed one. */
  verificationId?: string
  /** The cause of the block or of the display's failure, or a {@link VerificationFailure}. */
  reason?: string
}

/** Options of `createApprovalGate`. */
export interface ApprovalGateOptions {
  /** The folder that keeps blocks across restarts. Default: `expect-agent` in `$XDG_STATE_HOME` or `~/.local/state`. */
  stateDir?: string
  /** Shows the code to a person. If it throws or rejects, the code is void. Default: the system's dialog. */
  display?: (challenge: ChallengeDisplay) => unknown
  /** The clock, in milliseconds since 1970. Default: `Date.now`. */
  now?: () => number | Date
  /** Gets every event. What it throws becomes a process warning, and changes no decision. */
  onEvent?: (event: GateEvent) => unknown
}

/** Holds an agent at a risky action until a person gives it a code. */
export interface ApprovalGate {
  /** Decides like `evaluateAutonomy`, then shows the challenge's code and, in the danger zone, blocks the agent. */
  evaluate(context: AutonomyContext): AutonomyDirective
  /** Checks a code. A challenge has one attempt; the right code lets its agent run its action once. */
  verify(attempt: { challenge_id: string; code: string }): VerificationResult
  /** Whether the agent is blocked. Every agent is while the state cannot be read or saved. */
  isBlocked(agentName: string): boolean
}
