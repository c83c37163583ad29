import { builtin } from '../../core/host.js'
import { parameterOf } from './rule-syntax.js'
import type { Rule } from './rules.js'
import { toolNamed } from './tools.js'
import type { HostRuleWarning } from './types.js'
import { nameOf } from './verdict.js'
import { commandPatterns } from './wildcard.js'

/** The rules that can never match, then those that a rule of a stricter list leaves nothing to match. */
export function warningsOf(rules: Rule[]): HostRuleWarning[] {
  const live = (list: string): Rule[] => rules.filter((rule) => !rule.fault && rule.written.list === list)
  const warn = (rule: Rule, kind: HostRuleWarning['kind'], problem: string): HostRuleWarning => ({
    ...rule.written,
    kind,
    message: `The ${nameOf(rule)} ${problem}.`,
  })
  const shadowed = (weaker: Rule[], stricter: Rule[]): HostRuleWarning[] =>
    weaker.flatMap((rule) => {
      const subjects = subjectsOf(rule)
      const shadow = stricter.find((other) => covers(other, rule, subjects))
      return shadow ? warn(rule, 'shadowed', `is shadowed by the ${nameOf(shadow)}`) : []
    })
  return [
    ...rules.flatMap((rule) => (rule.fault ? warn(rule, 'never-matches', `can never match: ${rule.fault}`) : [])),
    ...shadowed(live('ask'), live('deny')),
    ...shadowed(live('allow'), [...live('deny'), ...live('ask')]),
  ]
}

/** The rule's own patterns as plain text. Another rule can match a `*` in them only with a `*` of its own. */
function subjectsOf({ tool, specifier, path }: Rule): string[] {
  if (specifier === undefined) return []
  if (path) {
    const floats = !/\/./.test(path.pattern)
    const places = floats ? [path.pattern, `a/b/${path.pattern}`] : [path.pattern]
    return places.map((place) => builtin('node:path').join(path.base, place.replaceAll('**', '*/*')))
  }
  if (toolNamed(tool)?.kind !== 'fetch') return commandPatterns(specifier)
  const domain = parameterOf(specifier)?.value ?? ''
  return [domain, domain.replace(/^\*(?=\.|$)/, '*.*')]
}

function covers(stricter: Rule, rule: Rule, subjects: string[]): boolean {
  const wholeServer = rule.tool.startsWith('mcp__') && !rule.tool.includes('__', 5)
  const readStopsEdit = rule.tool === 'Edit' && stricter.tool === 'Read' && stricter.written.list === 'deny'
  if (!stricter.namesTool(wholeServer ? `${rule.tool}__*` : rule.tool) && !(readStopsEdit && stricter.path))
    return false
  if (stricter.specifier === undefined) return true
  if (stricter.path?.carved || subjects.length === 0) return false
  return subjects.every((subject) => stricter.matches(subject))
}
