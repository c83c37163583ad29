// A recorded request may name a secret that the model then repeats without its name. A judge must not get that either.
import { currentScope, type Scope, scopeKey } from './scope.js'

const GIVEN_AWAY = scopeKey<Set<string>>('secrets given away')

/** The secrets that a scope's recorded requests gave away by their names. */
export const givenAwayIn = (scope: Scope): Set<string> => scope.own(GIVEN_AWAY, () => new Set())

/** Those of the running test and of what surrounds it, each under a name again. */
export function givenAwayValues(scope: Scope = currentScope()): { password: string }[] {
  const own = Array.from(scope.get(GIVEN_AWAY) ?? [], (password) => ({ password }))
  return scope.parent ? [...givenAwayValues(scope.parent), ...own] : own
}
