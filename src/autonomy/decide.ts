import { clip, describeValue } from '../core/text.js'
import { isAction } from './action.js'
import { resolveConfig, type Settings } from './config.js'
import { type Cover, findCovers, findRequired } from './patterns.js'
import { assess } from './risk/assess.js'
import { higher, type Part, rankOf, type Risk } from './risk/risk.js'
import type { Action, AutonomyContext, AutonomyDirective, RiskTier } from './types.js'

/** A directive before its challenge has an id and a time. */
export interface Decision extends Omit<AutonomyDirective, 'verification'> {
  /** Present when a person must answer a challenge. */
  challenge?: { timeoutMinutes: number }
  /** Present when the config or the context is wrong. That pauses, and no challenge should lift it. */
  invalid?: string
  /** Present when the agent would pause whatever its next action: the step limit, or a failed step. */
  halted?: string
}

/** One cause to pause. The one with the highest tier becomes the `reason`. */
interface Pause {
  reason: string
  tier?: RiskTier
  finding?: AutonomyDirective['finding']
}

interface Weighing {
  settings: Settings
  decision: Decision
  pauses: Pause[]
}

const TOLERATED_SCORE = { conservative: 25, moderate: 50, aggressive: 75 }
const OUTCOMES = ['success', 'failure', 'partial']
const RESULTS = {
  advisory: 'Needs approval under conservative tolerance',
  confirm: 'Needs approval',
  verify: 'Needs verification',
  danger_zone: 'Blocked in the danger zone',
}

/** The decision of `evaluateAutonomy`, as a pure function: nothing is counted, and it holds no id or time. */
export function decideAutonomy(context: AutonomyContext): Decision {
  const { settings, problem } = resolveConfig(context.autonomyConfig)
  const weighing: Weighing = { settings, decision: { continue: true, factors: [] }, pauses: [] }
  weighProgress(context, problem ?? findInvalid(context), weighing)
  const covers = isAction(context.nextActionHint) ? weighAction(context.nextActionHint, weighing) : undefined
  if (isScore(context.riskScore)) weighScore(context.riskScore, covers, weighing)
  return weighing.pauses.length === 0 ? weighing.decision : paused(weighing)
}

function weighProgress(context: AutonomyContext, invalid: string | undefined, weighing: Weighing): void {
  const { settings, decision, pauses } = weighing
  const { stepCount } = context
  const max = settings.maxAutonomousSteps
  if (invalid) {
    decision.invalid = invalid
    pauses.push({ reason: invalid })
  } else {
    if (max > 0) decision.stepsRemaining = Math.max(max - stepCount - 1, 0)
    decision.factors.push(`Steps taken: ${stepCount} of ${max || 'unlimited'}`)
  }
  const halt = (reason: string): void => {
    decision.halted ??= reason
    pauses.push({ reason })
  }
  if (max > 0 && stepCount >= max) halt(`Maximum autonomous steps reached (${max})`)
  if (context.currentStepOutcome === 'failure') halt('The previous step failed')
}

/** Returns how `autoApprove` covers the action's commands, if it does. */
function weighAction(action: Action, { settings, decision, pauses }: Weighing): Cover[] | undefined {
  const assessment = assess(action, settings.rules)
  const required = findRequired(assessment, settings.requiresApproval)
  const covers = required ? undefined : findCovers(assessment, settings.autoApprove)
  if (required) pauses.push({ reason: `Needs approval: matches the ${required.rule}`, finding: required })
  if (covers) decision.factors.push('Every command matches an autoApprove pattern')

  const top = riskiest(assessment.parts)
  decision.nextStepRisk = top?.risk.tier ?? 'advisory'
  if (top) {
    decision.finding = findingOf(top)
    decision.factors.push(`Tier ${top.risk.tier}: ${clip(decision.finding.command, 200)} (${top.risk.rule})`)
  }
  const held = riskiest(assessment.parts.filter((part, index) => holds(part.risk, covers?.[index], settings)))
  if (held) pauses.push(pauseFor(held.risk, findingOf(held)))
  return covers
}

function weighScore(score: number, covers: Cover[] | undefined, { settings, decision, pauses }: Weighing): void {
  const risk = { tier: tierOfScore(score), rule: `risk score ${score}` }
  decision.nextStepRisk = higher(risk, { tier: decision.nextStepRisk ?? 'advisory', rule: '' }).tier
  const limit = TOLERATED_SCORE[settings.riskTolerance]
  const threshold = `the ${settings.riskTolerance} threshold (${limit})`
  if (score > limit) pauses.push({ reason: `Risk score ${score} exceeds ${threshold}` })
  else decision.factors.push(`Risk score ${score} is within ${threshold}`)
  if (holds(risk, covers?.includes('wildcard') ? 'wildcard' : covers?.[0], settings)) pauses.push(pauseFor(risk))
}

function paused({ settings, decision, pauses }: Weighing): Decision {
  // Below `verify` all causes have the same effect, so the first one found is named.
  const strictest =
    pauses.find(({ tier }) => tier === 'danger_zone') ?? pauses.find(({ tier }) => tier === 'verify') ?? pauses[0]!
  decision.continue = false
  decision.reason = strictest.reason
  for (const { reason } of pauses) decision.factors.push(reason)
  const finding = strictest.finding ?? pauses.find((pause) => pause.finding)?.finding
  if (finding) decision.finding = finding
  else delete decision.finding
  if (strictest.tier === 'danger_zone') decision.stopped = true
  if (decision.stopped || strictest.tier === 'verify') {
    decision.challenge = { timeoutMinutes: settings.verificationTimeoutMinutes }
  }
  return decision
}

function findInvalid({
  stepCount,
  currentStepOutcome,
  nextActionHint,
  riskScore,
}: AutonomyContext): string | undefined {
  const invalid = (name: string, expected: string, value: unknown): string =>
    `Invalid ${name}. Expected ${expected}, received ${describeValue(value)}`
  if (!Number.isInteger(stepCount) || stepCount < 0) return invalid('stepCount', 'a whole number from 0', stepCount)
  if (!OUTCOMES.includes(currentStepOutcome)) {
    return invalid('currentStepOutcome', 'success, failure or partial', currentStepOutcome)
  }
  if (riskScore !== undefined && !isScore(riskScore)) return invalid('riskScore', 'a number from 0 to 100', riskScore)
  if (nextActionHint === undefined || isAction(nextActionHint)) return undefined
  return invalid('nextActionHint', 'a string or a tool call with a name', nextActionHint)
}

/** Whether a risk still needs a person, given the tolerance and its `autoApprove` cover. */
function holds({ tier, unknown }: Risk, cover: Cover | undefined, { riskTolerance }: Settings): boolean {
  if (tier === 'danger_zone') return true
  if (tier === 'verify') return cover !== 'exact'
  if (cover) return false
  return tier === 'confirm' ? riskTolerance !== 'aggressive' : unknown === true && riskTolerance === 'conservative'
}

function pauseFor({ tier, rule }: Risk, finding?: Pause['finding']): Pause {
  return { tier, finding, reason: `${RESULTS[tier]}: ${rule}` }
}

function riskiest(parts: Part[]): Part | undefined {
  return parts.length === 0 ? undefined : parts.reduce((a, b) => (rankOf(b.risk) > rankOf(a.risk) ? b : a))
}

function findingOf({ text, risk }: Part): NonNullable<AutonomyDirective['finding']> {
  return { command: risk.command ?? text, rule: risk.rule }
}

function isScore(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= 100
}

function tierOfScore(score: number): RiskTier {
  return score > 85 ? 'danger_zone' : score > 60 ? 'verify' : score > 30 ? 'confirm' : 'advisory'
}
