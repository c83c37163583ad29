import { once } from '../../core/once.js'
import type { ShellWord } from '../shell/index.js'
import { COMMON_SWITCHES, COMMON_VALUE_FLAGS, NO_CLUSTERS, VALUE_FLAGS } from './tables/options.js'
import { append, splitWords, wordSet } from './words.js'

interface Operand {
  /** In lower case. */
  value: string
  /** Its place in `words`. */
  index: number
  /** It follows a flag that we do not know, so it may be that flag's value. */
  loose: boolean
}

/** A command's words, sorted into flags and operands. */
export interface Args {
  program: string
  words: ShellWord[]
  operands: Operand[]
  /** The values of each flag; `''` where it has none. `-rf` is there as `-r`, `-f` and `--rf`. */
  flags: Map<string, string[]>
  /** The folder that an earlier `cd` moved to. */
  cwd?: string
}

const commonValueFlags = wordSet(COMMON_VALUE_FLAGS)
const noClusters = wordSet(NO_CLUSTERS)
const commonSwitches = wordSet(COMMON_SWITCHES)
const valueFlags = once(() => {
  const byProgram = new Map<string, Set<string>>()
  for (const [programs, flags] of Object.entries(VALUE_FLAGS)) {
    const set = new Set(splitWords(flags))
    for (const program of splitWords(programs)) byProgram.set(program, set)
  }
  return byProgram
})

/** A program's name without its folder, version or extension: `/usr/bin/python3.12` is `python`. */
export function programOf(path: string): string {
  if (/^[a-z-]*$/.test(path)) return path
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLowerCase()

  return name
    .replace(/(?<=.)@.*|\.(?:exe|cmd|bat|ps1|(?:ba|z)?sh|py|rb|pl|php|phar|[cm]?[jt]s)$/s, '')
    .replace(/^(python|pypy|pip|php|ruby|perl|lua)[\d.]+$|^(mkfs|fsck|newfs)[._].*/s, '$1$2')
}

export function readArgs(words: ShellWord[], cwd?: string): Args {
  const args: Args = { program: programOf(words[0]!.value), words, operands: [], flags: new Map(), cwd }
  const own = valueFlags().get(args.program)
  const takesValue = (flag: string): boolean =>
    own?.has(flag) === true || (commonValueFlags().has(flag) && !own?.has(`!${flag}`))
  const clusters = !noClusters().has(args.program)
  let ended = false
  let loose = false
  for (let index = 1; index < words.length; index++) {
    const { value } = words[index]!
    if (ended || value[0] !== '-' || value === '-') {
      args.operands.push({ value: value.toLowerCase(), index, loose })
      loose = false
      continue
    }
    ended = value === '--'
    const open = readFlag(clusters || !/^-\w\w/.test(value) ? value : `-${value}`, args.flags, takesValue)
    const next = words[index + 1]?.value
    loose = false
    if (open === undefined || next === undefined || ended) continue
    // When in doubt, `--user --force` is two flags and `--title --help` is one: both readings keep the risk.
    const known = takesValue(open) && (next[0] !== '-' || own?.has(open) === true || /^--?(?:h$|help|dry)/.test(next))
    if (known) index++
    else loose = next[0] !== '-' && !isSwitch(open)
    if (known || loose) args.flags.get(open)!.splice(-1, 1, next)
  }
  return args
}

/** Records a flag or a cluster, and returns the flag that the next word could be the value of. */
function readFlag(word: string, flags: Args['flags'], takesValue: (flag: string) => boolean): string | undefined {
  const add = (flag: string, value = ''): void => append(flags, flag, value)
  const equals = word.indexOf('=')
  const name = equals < 0 ? word : word.slice(0, equals)
  // Go and Java programs spell long flags with one dash.
  const long = word[1] === '-' ? name : name.length > 2 ? `-${name}` : undefined
  if (long) add(long, equals < 0 ? '' : word.slice(equals + 1))
  if (word[1] === '-') return equals < 0 ? long : undefined
  const end = word.length === 2 ? 2 : /^-\w*/.exec(word)![0].length
  for (let at = 1; at < end; at++) {
    const flag = `-${word[at]}`
    const rest = word.slice(at + 1)
    if (rest && (takesValue(flag) || rest[0] === '=')) {
      add(flag, rest.replace(/^=/, ''))
      return undefined
    }
    add(flag)
    if (!rest) return flag
  }
  return equals < 0 ? long : undefined
}

/** Whether a flag is known never to take the next word. */
export function isSwitch(flag: string): boolean {
  return commonSwitches().has(flag) || flag.startsWith('--no-')
}

/** Every value given to any of the flags. */
export function valuesOf({ flags }: Args, names: readonly string[]): string[] {
  return names.flatMap((name) => flags.get(name) ?? [])
}
