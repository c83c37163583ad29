import { once } from '../../core/once.js'
import type { ShellWord, SimpleCommand } from '../shell/index.js'
import { type Args, programOf, readArgs, valuesOf } from './args.js'
import { judgeCode } from './code.js'
import { findActions, foundPaths } from './find.js'
import { producerOf, readInput } from './input.js'
import { COMPUTED, type Found, higher, type Nested } from './risk.js'
import { findRows, indexRows } from './table.js'
import { type Wrapper, WRAPPERS } from './tables/wrappers.js'
import { literal, splitWords } from './words.js'

/** What a wrapper runs, and its own part of the line. */
export interface Unwrapped extends Found {
  own: Args
  nested: Nested[]
  runsCode?: boolean
}

const UNSEEN_CODE = { tier: 'verify', rule: 'runs piped or downloaded code that cannot be read' } as const

const wrappers = once(() => indexRows(WRAPPERS))

/** Sees through a program that runs another one. */
export function unwrap(args: Args, source: SimpleCommand): Unwrapped | undefined {
  const { program, words, operands } = args
  if (program === 'find') return { own: args, nested: findActions(words), risk: undefined, runsCode: false }
  const [found] = findRows(wrappers(), args)
  if (!found) return undefined
  const { row, end } = found
  const start = innerStart(words, (operands[end - 1]?.index ?? 0) + 1, row)
  const own = start < words.length ? readArgs(words.slice(0, start), args.cwd) : args
  const inner = words.slice(start)
  const result: Unwrapped = { own, nested: [], risk: undefined, runsCode: false }
  const run = (nested: Nested): number => result.nested.push(row.remote ? { ...nested, remote: true } : nested)
  const read = (text: string, fed = false): void => {
    const code = row.language === 'code' ? judgeCode(text) : { nested: [{ script: text, fed }] }
    result.risk = higher(result.risk, code.risk)
    code.nested?.forEach(run)
  }

  const texts = inlineTexts(words, start, own, row)
  if (texts.length > 0) {
    result.runsCode = row.language === 'code'
    for (const text of texts) read(text, true)
    // `bash -c "$(curl …)"` is caught as a computed command; other languages need it said.
    if (row.language === 'code' && texts.some((text) => /^(?:\$\(|`|\$\{?\w+\}?$)/.test(text))) result.risk = COMPUTED
  } else if (
    row.language &&
    (inner.length === 0 || /^(?:-|\/dev\/stdin)$/.test(inner[0]!.value) || readsStdin(own, row))
  ) {
    const input = readInput(source)
    for (const text of input.texts) read(text)
    const file = source.redirects.find(({ operator, inner }) => operator === '<' && !inner)
    if (file && row.rest !== 'none') run({ words: [literal(file.target)] })
    else if (input.hidden) result.risk = UNSEEN_CODE
  } else if (row.rest === 'text') {
    if (inner.length > 0) read(inner.map(({ value }) => value).join(' ') + (row.items ? ' {}' : ''), !row.items)
  } else if (row.rest === 'each') {
    for (const { value } of inner) if (value[0] !== '-') read(value)
  } else if (inner.length > 0 && row.rest !== 'none') {
    run({ words: row.items ? withItems(inner, own, source) : inner })
  }
  return result
}

/** Where the wrapped command starts: after the wrapper's flags, their values, and its own operands. */
function innerStart(words: ShellWord[], from: number, row: Wrapper): number {
  if (row.rest === 'none') return words.length
  if (row.after) return words.findIndex(({ value }) => lists(row.after, value)) + 1 || words.length
  const takesValue = (flag: string): boolean => lists(row.values, flag) || lists(row.inline, flag)
  let skip = row.skip ?? 0
  for (let at = from; at < words.length; at++) {
    const { value } = words[at]!
    if (value === '--' && (skip === 0 || row.dashes)) return at + 1
    if (/^[-+]./.test(value)) {
      const last = /^-[a-zA-Z]+$/.test(value) ? value.split('').findIndex((char) => takesValue(`-${char}`)) : -1
      if (takesValue(value) || last === value.length - 1) at++
    } else if (!row.language && !row.rest && /^(?:\w+=|-$)/.test(value)) continue
    else if (skip-- <= 0) return at
  }
  return words.length
}

/** The texts given to a flag such as `-c` or `--eval`. */
function inlineTexts(words: ShellWord[], start: number, own: Args, row: Wrapper): string[] {
  // A shell's `-c` is a switch: the text is its first operand, wherever that comes.
  if (row.switch) return own.flags.has(row.switch) && start < words.length ? [words[start]!.value] : []
  const names = splitWords(row.inline ?? '')
  const texts: string[] = []
  for (let at = 1; at < start && names.length > 0; at++) {
    const { value } = words[at]!
    const attached = names.find((name) => value.startsWith(name.length > 2 ? `${name}=` : name) && value !== name)
    const last = /^-[a-zA-Z\d]+$/.test(value) && names.includes(`-${value.at(-1)}`)
    if (names.includes(value) || last) texts.push(words[++at]?.value ?? '')
    else if (attached) texts.push(value.slice(attached.length).replace(/^=/, ''))
  }
  return texts
}

function lists(flags: string | undefined, flag: string): boolean {
  return flags !== undefined && flags.includes(flag) && splitWords(flags).includes(flag)
}

function readsStdin(own: Args, row: Wrapper): boolean {
  return row.switch === '-c' && own.flags.has('-s')
}

/** The command as `xargs` runs it, with a stand-in for the items that it is fed. */
function withItems(inner: ShellWord[], own: Args, source: SimpleCommand): ShellWord[] {
  const feeder = source.input?.length === 1 ? producerOf(source.input[0]!) : []
  const program = programOf(feeder[0]?.value ?? '')
  const short = feeder.length < 64
  const items =
    short && program === 'find' ? foundPaths(feeder) : short && program === 'echo' ? feeder.slice(1) : [literal('{}')]
  const [marker = '{}'] = valuesOf(own, ['-I', '-J']).filter(Boolean)
  if (!inner.some(({ value }) => value.includes(marker))) return [...inner, ...items]
  const at = inner.findIndex(({ value }) => value === marker)
  return at < 0 ? inner : inner.toSpliced(at, 1, ...items)
}
