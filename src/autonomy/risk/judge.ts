import { once } from '../../core/once.js'
import {
  MAX_DEPTH,
  MAX_LENGTH,
  parseShell,
  type ShellProblem,
  type ShellWord,
  type SimpleCommand,
  writesFile,
} from '../shell/index.js'
import type { RiskRule } from '../types.js'
import { type Args, readArgs } from './args.js'
import { judgeGenerally } from './general.js'
import { findHarmless } from './harmless.js'
import { builtInRules, hasSubcommands } from './known.js'
import { resolvePath } from './paths.js'
import { type Assessment, COMPUTED, type Found, higher, type Nested, type Part, type Risk } from './risk.js'
import { judgeClient } from './statements.js'
import { indexRows, lookUp, type Table } from './table.js'
import { ON_A_SERVER } from './tables/network.js'
import { unwrap } from './unwrap.js'
import { judgeRedirects } from './writes.js'

/** The reading of one action. */
export interface Reading extends Assessment {
  rules: Table<RiskRule>
  /** Characters left to read. Nested text is read again at each level, and this keeps the total linear. */
  budget: number
}

/** Where a command runs. */
export interface Scope {
  reading: Reading
  depth: number
  cwd?: string
  remote?: boolean
}

export const UNREAD: Record<ShellProblem, Risk> = {
  unparseable: { tier: 'verify', rule: 'cannot be parsed as shell' },
  oversized: { tier: 'verify', rule: `is too long to read (the limit is ${MAX_LENGTH} characters)` },
  'too-deep': { tier: 'verify', rule: `is nested too deeply to read (the limit is ${MAX_DEPTH} levels)` },
}

const NOTHING: Risk = { tier: 'advisory', rule: 'changes nothing by itself' }
const UNKNOWN_ON_A_SERVER: Risk = { tier: 'confirm', rule: 'runs an unknown program on another machine' }
const onAServer = once(() => indexRows(ON_A_SERVER))

/** One part for each command, following `cd` from one to the next. */
export function judgeCommands(commands: SimpleCommand[], outer: Scope): Part[] {
  const scope = { ...outer }
  return commands.map((command) => {
    const { text, words } = command
    scope.reading.texts.push(text)
    const risk = higher(judgeWords(words, command, scope), judgeRedirects(command, scope.cwd))
    if (words[0]?.value === 'cd' || words[0]?.value === 'pushd') {
      const cwd = resolvePath(words.length > 1 ? words.at(-1)!.value : '~', scope.cwd)
      scope.cwd = cwd.length < 1024 ? cwd : undefined
    }
    return { text, command, risk }
  })
}

/** The risk of one command and of all that it runs. `source` is the command as typed, which holds its input. */
export function judgeWords(words: ShellWord[], source: SimpleCommand, scope: Scope): Risk {
  if (words.length === 0) return NOTHING
  const { reading } = scope
  if (scope.depth > MAX_DEPTH) return UNREAD['too-deep']
  if (reading.budget < 0) return UNREAD.oversized
  const args = readArgs(words, scope.cwd)
  const spelt = words.map(({ value }) => value).join(' ')
  reading.budget -= spelt.length
  reading.texts.push(spelt)
  if (args.program !== words[0]!.value) reading.texts.push(spelt.slice(words[0]!.value.lastIndexOf('/') + 1))

  const { risk = NOTHING, nested = [] } = readCommand(args, source, scope)
  let top = risk
  for (const each of nested) {
    const inner = judgeNested(each, source, scope)
    if (inner.tier !== 'advisory' || !each.guess) top = top === NOTHING ? inner : higher(top, inner)
  }
  if (!scope.remote || top.tier !== 'advisory') return top
  return lookUp(onAServer(), args) ?? (top.unknown ? UNKNOWN_ON_A_SERVER : top)
}

function readCommand(args: Args, source: SimpleCommand, scope: Scope): Found {
  if (isComputed(args)) return { risk: COMPUTED }
  const wrapped = unwrap(args, source)
  const own = wrapped?.own ?? args
  const harmless = findHarmless(own)
  if (harmless) return { risk: harmless }
  const listed = higher(lookUp(scope.reading.rules, args), lookUp(builtInRules(), own))
  const found = wrapped ?? judgeClient(args, source)
  if (found) return { risk: higher(found.risk, listed), nested: found.nested }
  return listed ? { risk: listed } : judgeGenerally(args)
}

function isComputed({ program, words, operands }: Args): boolean {
  const { computed, expands, value } = words[0]!
  // `$HOME/bin/tool` still names its program, and a sentence may start with `Done?`.
  if (computed && !/^[\w.+-]+$/.test(value.slice(value.lastIndexOf('/') + 1))) return true
  if (expands && (/[{/]/.test(value) || words[1]?.value[0] === '-') && /[*?[{}]/.test(program)) return true
  const first = operands[0]
  return first !== undefined && !first.loose && /^[$`]/.test(words[first.index]!.value) && hasSubcommands(program)
}

export function judgeNested(nested: Nested, source: SimpleCommand, outer: Scope): Risk {
  const { reading } = outer
  const scope = { ...outer, depth: outer.depth + 1, remote: outer.remote || nested.remote }
  if (nested.guess) scope.remote = false
  if ('words' in nested) {
    const risk = judgeWords(nested.words, source, scope)
    return { command: nested.words.map(({ text }) => text).join(' ') || undefined, ...risk }
  }
  if ((reading.budget -= nested.script.length) < 0) return UNREAD.oversized
  const { commands, problem } = parseShell(nested.script)
  // What is fed to `ssh host psql` or `sh -c psql` reaches the command inside.
  const fed = source.input !== undefined || source.redirects.some(({ operator }) => operator[0] === '<')
  if (fed && source.words.some(({ value }) => value !== '' && nested.script.includes(value))) {
    const feeder = { ...source, words: [] }
    for (const command of commands) command.input ??= [feeder]
  }
  const parts = judgeCommands(commands, scope)
  // A pattern for the wrapper must not cover a chain or a redirect that hides in its quotes.
  if (!nested.guess && (parts.length > 1 || commands.some(({ redirects }) => redirects.some(writesFile)))) {
    for (const part of parts) reading.parts.push(part)
  }
  let top = problem && !(nested.guess && problem === 'unparseable') ? UNREAD[problem] : undefined
  for (const { risk, text } of parts) top = higher(top, { command: text, ...risk })
  return top ?? NOTHING
}
