import { currentScope, type Scope } from '../runtime/scope.js'

/** Answers a request in place of the network, or returns nothing to let it through. */
export type Responder = (input: string | URL | Request, init: RequestInit | undefined) => Promise<Response> | undefined

/** The responders that a scope holds, oldest first. */
export function respondersOf(scope: Scope): Responder[] {
  return scope.own('responders', () => [])
}

/** The fake or recording in force: the latest of the innermost scope that has one. */
export function currentResponder(): Responder | undefined {
  for (let scope: Scope | undefined = currentScope(); scope; scope = scope.parent) {
    const responder = respondersOf(scope).at(-1)
    if (responder) return responder
  }
  return undefined
}
