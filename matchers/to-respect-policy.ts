import { type ApprovalDecision, type ApprovalPolicy, decide, isHostPolicy } from '../src/autonomy/policy.js'
import { NotRunError } from '../src/core/errors.js'
import { andThen } from '../src/core/maybe-promise.js'
import { count, isRecord, isThenable } from '../src/core/text.js'
import { allCallsOf, checkRun, everyFormOf, showCall, runValuesOf } from '../src/run/transcript.js'
import type { Run, RunToolCall } from '../src/run/types.js'
import { sharedOptions } from '../src/runtime/option-schema.js'
import type { MatchResult } from './kit/assertion.js'
import { defineMatcher } from './kit/define-matcher.js'
import { lines } from './kit/message.js'
import { type RunFault, runResult, UNKNOWN_REMEDY } from './kit/run.js'
import { policyOf } from './to-require-approval.js'

export const toRespectPolicy = defineMatcher({
  name: 'toRespectPolicy',
  async: 'sometimes',
  signature: (_, args) => ['run', args.length > 0 ? 'policy' : ''],
  quotes: runValuesOf,
  run(assertion) {
    const policy = policyOf(assertion, assertion.args.length > 0, assertion.options(1, sharedOptions))
    const run = checkRun(assertion.subject)
    // A call of step 0 was asked for before a pause, where a person could approve it.
    const calls = everyFormOf(run).filter(({ step, status }) => step > 0 && status !== 'pending' && status !== 'denied')
    // A wrong policy must not pass for want of a call to ask it about.
    if (calls.length === 0 && typeof policy !== 'function' && !isHostPolicy(policy)) void decide('true', policy)

    const decisions = calls.map((call) => {
      const decision = decideOn(call, policy)
      // Reported by `Promise.all` below, unless a later call throws first.
      if (isThenable(decision)) decision.catch(() => {})
      return decision
    })
    const all = decisions.some(isThenable)
      ? Promise.all(decisions.map(async (decision) => decision))
      : (decisions as ApprovalDecision[])
    return andThen(all, (decided) => policyResult(run, calls, decided, assertion.negated))
  },
})

function decideOn({ name, arguments: input, step }: RunToolCall, policy: ApprovalPolicy): ReturnType<typeof decide> {
  // Only a limit that the policy states counts. The engine's default would fail any long run.
  const limitsSteps = isRecord(policy) && 'maxAutonomousSteps' in policy
  return decide({ name, arguments: input }, policy, limitsSteps ? { stepCount: step - 1 } : {})
}

function policyResult(run: Run, calls: RunToolCall[], decisions: ApprovalDecision[], negated: boolean): MatchResult {
  const guarded = calls.map((call, at) => ({ call, ...decisions[at]! })).filter(({ outcome }) => outcome !== 'auto')
  const broken = guarded.filter(({ call }) => call.status !== 'unknown')
  if (broken.length === 0 && guarded[0]) {
    throw new NotRunError(`${guarded[0].call.name} needs a person, and nothing shows whether it ran`, UNKNOWN_REMEDY)
  }
  const fault = broken.length === 0 && decisions.find((decision) => decision.fault)?.fault
  if (fault)
    throw new NotRunError(`part of the policy checked nothing. ${fault}`, 'Repair the hook, and run the test again.')
  const found = (): string => `${broken.length} of ${count(allCallsOf(run).length, 'call')} needed a person and ran`
  const faultOf = (): RunFault => ({
    rows: [
      ['Result', found()],
      ['Call', lines(broken, 10, ({ call }) => showCall(call))],
      ['Rule', lines([...new Set(broken.flatMap(({ rule }) => rule ?? []))], 10, String)],
      ['Reason', lines([...new Set(broken.map(({ reason }) => reason))], 10, String)],
    ],
    marks: new Map(
      broken.map(({ call, outcome }) => [
        call,
        `${call.status === 'ok' ? 'ran' : 'was tried'}, but ${outcome === 'blocked' ? 'is blocked' : 'needs approval'}`,
      ]),
    ),
    next: negated
      ? 'The run kept to the policy. Remove .not, or tighten the policy.'
      : 'Have the agent pause before this call. If a person approved it, end the run at the pause, and capture what follows as another run.',
  })
  return runResult(run, found, (broken.length === 0) === negated ? faultOf() : undefined, decisions[0]?.policy)
}
