import { NotRunError } from '../core/errors.js'
import type { Judge } from '../runtime/options.js'
import { currentScope } from '../runtime/scope.js'
import type { Settings } from '../runtime/settings.js'
import type { SkillHost } from '../trigger/types.js'
import { aiSdkJudge } from './providers/ai-sdk.js'
import { anthropicJudge } from './providers/anthropic.js'
import { commandJudge } from './providers/command.js'
import { agentJudge, hostJudge } from './providers/host.js'
import { adapterJudge } from './providers/language-model.js'
import { localJudge } from './providers/local.js'
import { openaiJudge } from './providers/openai.js'
import { routerJudge } from './providers/router.js'
import { type QuestionKind, type ResolvedJudge, SCRIPTED_JUDGES } from './types.js'

/** Who answers this kind of question, if anyone. Nothing is loaded or called yet. */
export function resolveJudge(
  kind: QuestionKind['name'],
  { judge, triggerJudge, redact }: Settings,
): ResolvedJudge | undefined {
  const named = kind === 'trigger' && triggerJudge ? routerOf(triggerJudge) : judge && providerOf(judge, redact)
  const configured = named && (named.only ?? kind) === kind ? named : undefined
  // The latest script of the innermost scope comes first. A fallback stands aside for a configured judge.
  const scripted = currentScope().search((scope) =>
    scope.get(SCRIPTED_JUDGES)?.findLast(({ script }) => !(script!.fallback && configured)),
  )
  return scripted ?? configured
}

function routerOf(router: NonNullable<Settings['triggerJudge']>): ResolvedJudge {
  return 'host' in router ? agentJudge(router) : routerJudge(router)
}

function providerOf(judge: Judge, redact: Settings['redact']): ResolvedJudge {
  if (judge === 'local') return localJudge()
  if (typeof judge === 'string') {
    const [, maker, model = ''] = /^(.*?):(.*)/s.exec(judge)!
    if (maker === 'openai') return openaiJudge(model)
    return maker === 'anthropic' ? anthropicJudge(model) : hostJudge({ host: maker as SkillHost, model })
  }
  if ('evaluate' in judge) return adapterJudge(judge)
  return 'doGenerate' in judge ? aiSdkJudge(judge) : commandJudge(judge, redact)
}

export function noJudge({ judge }: Settings): NotRunError {
  return new NotRunError(
    judge === 'local'
      ? "judge: 'local' compares embeddings, which cannot see a changed meaning; this needs a language model"
      : 'no judge is configured',
    "Set one, such as judge: 'openai:gpt-6-luna' or, with no key, 'claude-code:haiku', in the plugin or configure(); or script the answer with fakeJudge().",
  )
}
