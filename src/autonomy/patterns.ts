import { matchesGlob } from './glob.js'
import type { Assessment, Part } from './risk/risk.js'
import { isFileRedirect, type ShellRedirect } from './shell/index.js'
import type { AutonomyDirective } from './types.js'

/** How `autoApprove` covers a command. */
export type Cover = 'exact' | 'wildcard'

/** The first `requiresApproval` pattern that matches the action or a command in it. */
export function findRequired({ texts }: Assessment, patterns: readonly string[]): AutonomyDirective['finding'] {
  if (patterns.length === 0) return undefined
  const lowered = patterns.map((pattern) => pattern.toLowerCase())
  for (const command of new Set(texts())) {
    const text = command.toLowerCase()
    const index = lowered.findIndex((pattern) => matchesGlob(pattern, text))
    if (index >= 0) return { command, rule: `requiresApproval pattern "${patterns[index]}"` }
  }
  return undefined
}

/** How each part of the action is covered, or nothing unless `autoApprove` covers them all. */
export function findCovers(assessment: Assessment, patterns: readonly string[]): Cover[] | undefined {
  const { parts, whole } = assessment
  if (patterns.length === 0 || parts.length === 0) return undefined
  const lowered = patterns.map((pattern) => pattern.toLowerCase())
  if (whole !== undefined && lowered.includes(whole.toLowerCase())) return parts.map(() => 'exact')
  const covers: Cover[] = []
  for (const part of parts) {
    const cover = coverOf(part, lowered)
    if (!cover) return undefined
    covers.push(cover)
  }
  return covers
}

function coverOf({ text, command, unread }: Part, patterns: string[]): Cover | undefined {
  if (unread) return undefined
  const files = command?.redirects.filter(isFileRedirect) ?? []
  const texts = [text.toLowerCase()]
  // `2>&1` and `>/dev/null` need no spelling out, but a heredoc is part of what runs.
  if (command && files.length === 0 && command.redirects.every(({ body }) => body === undefined)) {
    texts.push([...command.assignments, ...command.words].map((word) => word.text.toLowerCase()).join(' '))
  }
  const hasHeredoc = command?.redirects.some(({ operator }) => operator === '<<' || operator === '<<-')
  if (!hasHeredoc && texts.some((each) => patterns.includes(each))) return 'exact'
  const covered = patterns.some(
    (pattern) => texts.some((each) => matchesGlob(pattern, each)) && files.every((file) => spellsOut(pattern, file)),
  )
  return covered ? 'wildcard' : undefined
}

function spellsOut(pattern: string, { operator, target }: ShellRedirect): boolean {
  const path = target.toLowerCase()
  return [...pattern.matchAll(/(&?[<>][>|&]?)\s*["']?([^\s"'<>]+)/g)].some(
    ([, spelt, glob]) => spelt === operator && matchesGlob(glob!, path) && (glob === path || !path.includes('..')),
  )
}
