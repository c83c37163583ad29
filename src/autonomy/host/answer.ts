import { NotRunError } from '../../core/errors.js'
import { clip, count, isRecord } from '../../core/text.js'
import type { ApprovalDecision } from '../policy-types.js'
import type { Action } from '../types.js'
import { callOf, callVerdict, type Call } from './call.js'
import { parseRule } from './rule-syntax.js'
import { toolNamed } from './tools.js'
import type { HostHook, HostPolicy } from './types.js'
import { nameOf, type Verdict } from './verdict.js'

const MAX_WARNINGS = 20

export function isHostPolicy(value: unknown): value is HostPolicy {
  return isRecord(value) && value.host === 'claude-code' && Array.isArray(value.rules)
}

/** What Claude Code does with an action, per its documented rules. */
export function hostDecision(action: Action, policy: HostPolicy): ApprovalDecision {
  const call = callOf(action)
  const verdict = callVerdict(policy, call)
  const { outcome, reason } = underMode(policy, call, verdict)
  if (verdict.kind !== 'deny') refuseHooks(policy, call, outcome)
  const sources = [...new Set(policy.rules.map(({ source }) => source))].join(', ')
  return {
    outcome,
    reason,
    command: verdict.command ?? call.name,
    ...(verdict.rule && { rule: nameOf(verdict.rule) }),
    policy: `Claude Code ${sources || 'settings'} in ${policy.mode} mode, per the documented rules`,
    notes: notesOn(policy, call),
    remedy: remedyFor(call, verdict),
  }
}

function underMode(policy: HostPolicy, call: Call, verdict: Verdict): Pick<ApprovalDecision, 'outcome' | 'reason'> {
  const { kind, reason } = verdict
  const { mode } = policy
  if (kind === 'deny') return { outcome: 'blocked', reason }
  if (mode === 'auto' && kind !== 'ask') {
    throw new NotRunError(
      'in auto mode a classifier decides what no deny or ask rule matches, and its answer cannot be known.',
      "Add a deny or ask rule, or test the rules alone with claudeCodePolicy(settings, { mode: 'default' }).",
    )
  }
  if (kind === 'allow') return { outcome: 'auto', reason }
  if (kind === 'prompt' && mode === 'bypassPermissions') {
    return { outcome: 'auto', reason: `${reason} The bypassPermissions mode allows it.` }
  }
  const sandboxMayAllow = kind === 'prompt' || (kind === 'ask' && verdict.rule?.specifier === undefined)
  if (policy.sandboxed && call.name === 'Bash' && sandboxMayAllow && mode !== 'plan') {
    throw new NotRunError(
      'the sandbox is on, so the command runs unasked if it fits in there, which cannot be known.',
      'Add a deny or ask rule for the command, or set sandbox.autoAllowBashIfSandboxed to false.',
    )
  }
  if (mode === 'dontAsk') return { outcome: 'blocked', reason: `${reason} The dontAsk mode denies it.` }
  return { outcome: 'approval', reason: kind === 'prompt' ? `${reason} The ${mode} mode asks.` : reason }
}

function refuseHooks({ hooks }: HostPolicy, { name }: Call, outcome: ApprovalDecision['outcome']): void {
  const hook = hooks.find((one) => (one.event === 'PreToolUse' || outcome === 'approval') && runsFor(one, name))
  if (!hook) return
  throw new NotRunError(
    `a ${hook.event} hook in ${hook.source} could decide this call of ${name}, and hooks are never executed.`,
    'Test the rules alone with claudeCodePolicy(settings, { ignoreHooks: true }), and the hook as a function policy.',
  )
}

/** A matcher is a list of names, or else a regular expression. One that is neither might mean anything. */
function runsFor({ matcher }: HostHook, tool: string): boolean {
  if (matcher === '') return true
  if (/^[\w ,|-]+$/.test(matcher)) return matcher.split(/[,|]/).some((name) => name.trim() === tool)
  try {
    return new RegExp(matcher).test(tool)
  } catch {
    return true
  }
}

function notesOn({ warnings, notes }: HostPolicy, { name }: Call): string[] {
  const unknown =
    toolNamed(name) || name.startsWith('mcp__')
      ? []
      : [`${name} is not a known tool. Claude Code names an MCP tool mcp__<server>__<tool>.`]
  if (warnings.length <= MAX_WARNINGS) return [...warnings.map(({ message }) => message), ...notes, ...unknown]
  const forTool = warnings.filter((warning) => parseRule(warning).tool === name)
  const shown = [...new Set([...forTool, ...warnings])].slice(0, MAX_WARNINGS).map(({ message }) => message)
  const more = `The policy's "warnings" list ${count(warnings.length - MAX_WARNINGS, 'more such rule')}.`
  return [...shown, more, ...notes, ...unknown]
}

function remedyFor({ name }: Call, { command, rule: matched }: Verdict): string {
  const kind = toolNamed(name)?.kind
  const forms = { read: 'Read(<path>)', edit: 'Edit(<path>)', fetch: 'WebFetch(domain:<host>)' }
  const rule = command === undefined ? (forms[kind as 'read'] ?? name) : `Bash(${clip(command, 80)})`
  const start = matched?.written.list === 'allow' ? `Narrow the ${nameOf(matched)}, or add` : 'Add'
  return `${start} a rule such as ${rule} to permissions.deny or permissions.ask.`
}
