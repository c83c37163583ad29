import { parseShell, type SimpleCommand } from '../shell/index.js'
import { fileVerdicts, folderAfter, isAcceptedEdit } from './bash-files.js'
import { isReadOnly, needsExactRule } from './programs.js'
import { ruleListsOf, type Rule, type RuleLists } from './rules.js'
import type { HostPolicy } from './types.js'
import { byRule, ONLY_READS, strictest, type Verdict } from './verdict.js'
import { unwrap, type Unwrapped } from './wrappers.js'

/** The host does not analyse a longer line. */
const MAX_ANALYSED = 10_000

/** Allowing takes every command of the line; one command is enough to stop it. */
export function bashVerdict(policy: HostPolicy, line: string): Verdict {
  const all = ruleListsOf(policy)
  const forBash = (rules: Rule[]): Rule[] => rules.filter((rule) => rule.namesTool('Bash'))
  const rules = { deny: forBash(all.deny), ask: forBash(all.ask), allow: forBash(all.allow) }
  const { commands, problem } = line.length > MAX_ANALYSED ? { commands: [], problem: 'oversized' } : parseShell(line)

  const verdicts: Verdict[] = []
  if (problem || commands.length === 0) {
    const reason =
      problem === 'oversized' ? 'The line is too long for the host to analyse.' : 'The line cannot be parsed.'
    verdicts.push(stopped(rules, [line.trim()]) ?? { kind: 'prompt', reason })
  }
  let folder: string | undefined = policy.cwd
  for (const command of commands) {
    const part = unwrap(command)
    const own = stopped(rules, part.texts) ?? allowed(policy, rules, command, part, folder)
    const verdict = strictest([own, ...fileVerdicts(policy, command, part.words, folder)])
    verdicts.push({ ...verdict, command: command.text })
    folder = folderAfter(policy, part.words, folder)
  }
  return strictest(verdicts)
}

function stopped({ deny, ask }: RuleLists, texts: string[]): Verdict | undefined {
  const matches = (rule: Rule): boolean => texts.some((text) => rule.matches(text))
  const rule = deny.find(matches) ?? ask.find(matches)
  return rule && byRule(rule)
}

function allowed(
  policy: HostPolicy,
  { allow }: RuleLists,
  { assignments }: SimpleCommand,
  { words, allowable, setsVariable }: Unwrapped,
  folder: string | undefined,
): Verdict {
  const prompt = (reason: string): Verdict => ({ kind: 'prompt', reason })
  const exactOnly = needsExactRule(words)
  const rule = allow.find(
    (one) => !(exactOnly && (one.specifier ?? '*').includes('*')) && allowable.some((text) => one.matches(text)),
  )
  if (rule) return byRule(rule)
  if (policy.mode === 'plan' && words.length > 0 && !isReadOnly(words)) return ONLY_READS
  if (exactOnly) return prompt('Only an exact rule allows this command.')
  if (words.length === 0 && !assignments.some(({ name }) => name === 'PATH' || name === 'IFS')) {
    return { kind: 'allow', reason: 'It runs no program.' }
  }
  if (setsVariable) return prompt('No rule matches. An allow rule sees only past variables that are known to be safe.')
  if (isAcceptedEdit(policy, words, folder)) {
    return { kind: 'allow', reason: 'The acceptEdits mode allows this command inside the project.' }
  }
  if (!isReadOnly(words)) return prompt('No rule matches.')
  return { kind: 'allow', reason: 'The host runs this read-only command with no rule.' }
}
