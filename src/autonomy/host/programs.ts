import type { ShellWord } from '../shell/index.js'

const list = (names: string): string[] => names.split(/\s+/)

/** They run another command, so no wildcard rule allows them. */
export const EXACT_ONLY_PROGRAMS = list('watch setsid ionice flock')
/** What the `acceptEdits` mode allows inside the project. */
export const EDITING_PROGRAMS = list('mkdir touch rm rmdir mv cp sed')
/** The programs that a `Read` deny rule is documented to stop. */
export const READING_PROGRAMS = list('cat head tail sed')

const READ_ONLY = list('ls cat echo pwd head tail grep find wc which diff stat du cd')
const FIND_ACTION = /^-(?:exec|execdir|ok|okdir|delete|rm|fprint0?|fprintf|fls|files0-from)$/
const READ_ONLY_GIT = list(`status log diff show blame shortlog describe grep ls-files ls-tree ls-remote rev-parse
  rev-list merge-base cat-file for-each-ref`)
/** Subcommands that only read when their arguments look like this. */
const LISTING_GIT = new Map([
  [
    'branch',
    /^(?:(?:-[arv]+|--all|--remotes|--verbose|--show-current) )*(?:$|(?:-l|--list|--contains|--(?:no-)?merged) )/,
  ],
  ['tag', /^(?:$|(?:-l|--list) )/],
  ['remote', /^(?:(?:-v|--verbose) )?(?:$|(?:show|get-url) )/],
  ['stash', /^(?:list|show) /],
  ['worktree', /^list /],
  ['reflog', /^(?:$|show |-)/],
  ['config', /^(?:--(?:global|local|system) )?(?:--get|--get-all|--list|-l) /],
])

export function needsExactRule([program, ...args]: ShellWord[]): boolean {
  if (program?.text === 'find') return args.some(({ value }) => FIND_ACTION.test(value))
  return EXACT_ONLY_PROGRAMS.includes(program?.text ?? '')
}

/** Whether the host runs this command with no rule. */
export function isReadOnly(words: ShellWord[]): boolean {
  const [program = '', subcommand = '', ...rest] = words.map(({ value }) => value)
  if (program !== 'git' && program !== 'find') return READ_ONLY.includes(program)
  if (program === 'find') return !needsExactRule(words)
  if (rest.some((arg) => /^(?:--output|--upload-pack|--open-files-in-pager|-O)/.test(arg))) return false
  const args = rest.map((arg) => `${arg} `).join('')
  return READ_ONLY_GIT.includes(subcommand) || LISTING_GIT.get(subcommand)?.test(args) === true
}

/** The files that a command names: its arguments without options, their values and sed's script. */
export function operandsOf([program, ...args]: ShellWord[]): ShellWord[] {
  const name = program!.value
  const takesValue =
    name === 'sed' ? /^(?:-[a-zA-Z]*e|--expression)$/ : /^(?:head|tail)$/.test(name) ? /^-[nc]$/ : undefined
  const end = args.findIndex(({ value }) => value === '--')
  const operands = args.filter(({ value }, at) => {
    if (end >= 0 && at >= end) return at > end
    return value !== '' && !value.startsWith('-') && !takesValue?.test(args[at - 1]?.value ?? '')
  })
  const scriptFirst = name === 'sed' && !args.some(({ value }) => /^(?:-[nErs]*[ef]|--expression|--file)/.test(value))
  return scriptFirst ? operands.slice(1) : operands
}
