import { isCode, type Challenge } from './challenges.js'
import type { Parts } from './parts.js'
import { StateError, type State } from './state-file.js'
import type { VerificationFailure, VerificationResult } from './types.js'

const UUID_V4 = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i
const MAX_FAILURES = 10
const WINDOW_MS = 60_000

const ASK_AGAIN = 'Try the action again to get a new challenge.'
const MESSAGES = {
  invalid_id: 'challenge_id is not a UUID v4. Use the verificationId of the challenge.',
  rate_limited: `Too many failed attempts: the rate limit is ${MAX_FAILURES} a minute. Wait a minute before the next.`,
  unknown_challenge: `There is no such challenge: it was used or replaced, or another process made it. ${ASK_AGAIN}`,
  expired: `The challenge has expired. ${ASK_AGAIN}`,
  wrong_code: `The code is wrong, and a challenge has one attempt. ${ASK_AGAIN}`,
  not_shown: 'The code could not be shown to anyone, so the challenge cannot be answered. Tell a person.',
}

interface Outcome {
  failure?: keyof typeof MESSAGES
  challenge?: Challenge
}

export function verifyAttempt(parts: Parts, givenId: unknown, code: unknown): VerificationResult {
  const { file, challenges, emit } = parts
  // Anything else is never repeated: it could be a code in the wrong field.
  const id = typeof givenId === 'string' && UUID_V4.test(givenId) ? givenId.toLowerCase() : undefined
  const known = id ? { verificationId: id } : {}
  const failed = (reason: VerificationFailure, message: string, who = {}): VerificationResult => {
    emit({ type: reason === 'expired' ? 'VERIFICATION_EXPIRED' : 'VERIFICATION_FAILED', ...known, ...who, reason })
    return { verified: false, reason, message, ...who }
  }
  emit({ type: 'VERIFICATION_ATTEMPTED', ...known })

  const now = parts.now()
  let outcome: Outcome
  try {
    outcome = file.update((state): Outcome => {
      // Both ways, so that a clock set back does not lock everyone out.
      state.failures = state.failures.filter((time) => Math.abs(now - time) < WINDOW_MS)
      if (state.failures.length >= MAX_FAILURES) return { failure: id ? 'rate_limited' : 'invalid_id' }
      const challenge = id === undefined ? undefined : challenges.take(id)
      const failure = id ? failureOf(challenge, code, state, now) : 'invalid_id'
      if (failure) state.failures.push(now)
      else state.blocks.delete(challenge!.agentName)
      return { failure, challenge }
    })
  } catch (error) {
    if (error instanceof StateError) return failed('state_unavailable', error.message)
    throw error
  }

  const { failure, challenge } = outcome
  const who = challenge ? { agentName: challenge.agentName } : {}
  if (failure) return failed(failure, MESSAGES[failure], who)
  challenges.approve(challenge!, now)
  emit({ type: 'VERIFICATION_SUCCEEDED', ...known, ...who })
  return { verified: true, message: 'Verified. Try the same action again: it may run once.', ...who }
}

function failureOf(
  challenge: Challenge | undefined,
  code: unknown,
  { blocks }: State,
  now: number,
): Outcome['failure'] {
  if (!challenge) return 'unknown_challenge'
  // Another gate may have blocked the agent, or given it a newer challenge.
  if (blocks.get(challenge.agentName)?.verificationId !== challenge.lifts) return 'unknown_challenge'
  if (now >= challenge.expiresAt) return 'expired'
  if (challenge.unshown) return 'not_shown'
  return isCode(challenge, code) ? undefined : 'wrong_code'
}
