import { currentScope, type Scope } from '../runtime/scope.js'
import type { Answerer } from './types.js'

export interface ScriptedAnswerer extends Answerer {
  readonly snapshot: boolean
  readonly fallback: boolean
}

/** The scripted judges that a scope holds, oldest first. */
export function scriptedJudgesOf(scope: Scope): ScriptedAnswerer[] {
  return scope.own('scripted judges', () => [])
}

/** The latest scripted judge of the innermost scope that has one. A fallback stands aside for a configured judge. */
export function currentScriptedJudge(judgeConfigured: boolean): ScriptedAnswerer | undefined {
  for (let scope: Scope | undefined = currentScope(); scope; scope = scope.parent) {
    const found = scope
      .get<ScriptedAnswerer[]>('scripted judges')
      ?.findLast(({ fallback }) => !(fallback && judgeConfigured))
    if (found) return found
  }
  return undefined
}
