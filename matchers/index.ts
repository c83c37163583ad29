import type { Matcher } from './assertion.js'
import { invoke, type Result, type State } from './define-matcher.js'
import { toBeBlocked } from './to-be-blocked.js'
import { toBeSemanticallyStable } from './to-be-semantically-stable.js'
import { toMatchSemanticSnapshot } from './to-match-semantic-snapshot.js'
import { toPassTriggerEval } from './to-pass-trigger-eval.js'
import { toRequireApproval } from './to-require-approval.js'
import { toSatisfyRubric } from './to-satisfy-rubric.js'
import { toTriggerOn } from './to-trigger-on.js'

const ALL: Matcher[] = [
  toBeSemanticallyStable,
  toMatchSemanticSnapshot,
  toSatisfyRubric,
  toTriggerOn,
  toPassTriggerEval,
  toRequireApproval,
  toBeBlocked,
]

/** What `expect.extend` takes, in either runner. */
export const matchers = Object.fromEntries(
  ALL.map((matcher) => [
    matcher.name,
    function call(this: State, subject: unknown, ...args: unknown[]): Result {
      return invoke(matcher, this, subject, args, call)
    },
  ]),
)
