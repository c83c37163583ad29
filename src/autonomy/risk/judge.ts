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
import { judgeGenerally, judgeSentence } from './general.js'
import { findHarmless } from './harmless.js'
import { builtInRules, hasSubcommands, services } from './known.js'
import { resolvePath } from './paths.js'
import { type Assessment, COMPUTED, type Found, higher, type Nested, type Part, type Risk } from './risk.js'
import { judgeClient, judgeQuery } from './statements.js'
import { indexRows, lookUp, type Table } from './table.js'
import { ON_A_SERVER } from './tables/network.js'
import { unwrap } from './unwrap.js'
import { judgeRedirects } from './writes.js'

/** The reading of one action. */
export interface Reading extends Omit<Assessment, 'texts'> {
  /** The action and its commands, as typed. */
  texts: string[]
  /** Every command, those inside wrappers too. */
  commands: Args[]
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
  const scope: Scope = { reading: outer.reading, depth: outer.depth, cwd: outer.cwd, remote: outer.remote }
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
  for (const { value } of words) reading.budget -= value.length + 1
  reading.commands.push(args)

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
  // What follows may be worse still, as in `$SUDO rm -rf /`.
  if (isComputed(args)) return { risk: COMPUTED, nested: [{ words: args.words.slice(1), guess: true }] }
  const wrapped = unwrap(args, source)
  const own = wrapped?.own ?? args
  // In `python -c … --help`, the flag goes to the code.
  const harmless = wrapped?.runsCode ? undefined : findHarmless(own)
  if (harmless) return { risk: harmless }
  const listed = higher(lookUp(scope.reading.rules, args), lookUp(builtInRules(), own))
  const found = wrapped ?? judgeClient(args, source)
  if (found?.nested?.length) return { risk: higher(found.risk, listed), nested: found.nested }
  const known = higher(found?.risk, listed)
  if (!found && !known) return judgeGenerally(args, source)
  return { risk: higher(known, services().has(args.program) ? judgeQuery(args) : judgeSentence(args)) }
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
  const remote = !nested.guess && (outer.remote || nested.remote)
  const scope: Scope = { reading, depth: outer.depth + 1, cwd: outer.cwd, remote }
  if ('words' in nested) {
    const risk = judgeWords(nested.words, source, scope)
    return risk.tier === 'advisory' ? risk : foundIn(nested.words.map(({ text }) => text).join(' '), risk)
  }
  if ((reading.budget -= nested.script.length) < 0) return UNREAD.oversized
  const { commands, problem } = parseShell(nested.script)
  // What is fed to `ssh host psql` or `sh -c psql` reaches the command inside.
  if (nested.fed) {
    const feeder = { ...source, words: [] }
    for (const command of commands) command.input ??= [feeder]
  }
  const parts = judgeCommands(commands, scope)
  // A pattern for the wrapper must not cover a chain or a redirect that hides in its quotes.
  if (!nested.guess && (parts.length > 1 || commands.some(({ redirects }) => redirects.some(writesFile)))) {
    for (const part of parts) reading.parts.push(part)
  }
  let top = problem && !(nested.guess && problem === 'unparseable') ? UNREAD[problem] : undefined
  for (const { risk, text } of parts) top = higher(top, foundIn(text, risk))
  return top ?? NOTHING
}

function foundIn(command: string, risk: Risk): Risk {
  return risk.command === undefined ? { tier: risk.tier, rule: risk.rule, unknown: risk.unknown, command } : risk
}
