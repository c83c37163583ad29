import { withLock } from '../core/lock.js'
import { codeOf, messageOf, NotRunError } from '../core/errors.js'
import { readText, writeAtomic } from '../core/files.js'
import { builtin } from '../core/node.js'
import { compareText } from '../core/text.js'
import { inOtherProjects, isCutShort, isOutdated, isPart, parsePins, type Pin, referencesIn } from './format.js'

const MAX_BYTES = 256 * 1024 * 1024
const NEWLINE = 10
/** An empty file fits on a full disk. */
const TRIAL_BYTES = 16 * 1024

export function readPinText(path: string): string {
  try {
    return readText(path, MAX_BYTES)
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return ''
    throw error
  }
}

/** Throws what a write would, without leaving anything behind. */
export function assertWritable(path: string): void {
  const fs = builtin('node:fs')
  const { dirname, join } = builtin('node:path')
  const folder = dirname(path)
  const trial = join(fs.existsSync(folder) ? folder : dirname(folder), `.${builtin('node:crypto').randomUUID()}.tmp`)
  try {
    fs.writeFileSync(trial, Buffer.alloc(TRIAL_BYTES))
  } finally {
    fs.rmSync(trial, { force: true })
  }
  if (fs.existsSync(path)) fs.closeSync(fs.openSync(path, 'a'))
}

/** The error for a write that failed. */
export function unwritable(name: string, error: unknown): NotRunError {
  const isFull = /^(?:ENOSPC|EDQUOT|EFBIG)$/.test(codeOf(error) ?? '')
  const step = isFull ? 'Free some space on its disk' : 'Make its folder writable'
  const remedy = `${error instanceof RangeError ? 'Move some of its tests to another file' : step}, and run again.`
  return new NotRunError(`${name} cannot be written (${messageOf(error)})`, remedy)
}

/** Adds lines at once, so that a kill loses nothing that was paid for. */
export function appendLines(path: string, lines: string[]): void {
  const fs = builtin('node:fs')
  fs.mkdirSync(builtin('node:path').dirname(path), { recursive: true })
  withLock(`${path}.lock`, () => {
    const text = `${finishLastLine(path)}${lines.join('\n')}\n`
    // A larger file could not be read again.
    if (fs.statSync(path).size + Buffer.byteLength(text) > MAX_BYTES) throw new RangeError('it would pass 256 MB')
    fs.appendFileSync(path, text)
  })
}

/**
 * Sorts the file as it is now, with what other writers added, keeping one line of each key in each project, and
 * the parts that are still referred to. `onRemove` gets the removed lines, with their parts, before they go.
 */
export function compact(
  path: string,
  name: string,
  remove: (pin: Pin) => boolean,
  onRemove?: (lines: string[]) => void,
): void {
  const fs = builtin('node:fs')
  if (!fs.existsSync(path)) return
  withLock(`${path}.lock`, () => {
    const parts = new Map<string, string>()
    const byKey = new Map<string, { pin: Pin; line: string }[]>()
    parsePins(readPinText(path), name, (pin, line) => {
      // The first, so that a part which is written again keeps its place.
      if (isPart(pin)) return void parts.getOrInsert(pin.key, line)
      const earlier = byKey.get(pin.key) ?? []
      const others = earlier.filter((old) => inOtherProjects(pin, old.pin))
      if (earlier.every((old) => others.includes(old) || !isOutdated(pin, old.pin)))
        byKey.set(pin.key, [...others, { pin, line }])
    })
    const [kept, removed]: [string[], string[]] = [[], []]
    for (const { pin, line } of [...byKey.values()].flat()) (remove(pin) ? removed : kept).push(line)
    const partOf = (key: string): string | undefined => parts.get(key)
    if (removed.length > 0) onRemove?.(withParts(removed, partOf))
    if (kept.length === 0) fs.rmSync(path, { force: true })
    else writeAtomic(path, `${withParts(kept, partOf).sort(compareText).join('\n')}\n`)
  })
}

/** Lines after all the parts that they need, so that a kill never leaves a line without its parts. */
export function withParts(lines: Iterable<string>, partOf: (key: string) => string | undefined): string[] {
  const seen = new Set<string>()
  const all: string[] = []
  const add = (line: string | undefined): void => {
    if (line === undefined) return
    for (const key of referencesIn(line)) if (!seen.has(key) && seen.add(key)) add(partOf(key))
    all.push(line)
  }
  for (const line of lines) add(line)
  return all
}

/** Drops a last line that a kill cut short. Returns the line break that a whole last line still needs, if any. */
function finishLastLine(path: string): string {
  const fs = builtin('node:fs')
  const file = fs.openSync(path, 'a+')
  const last = Buffer.from([NEWLINE])
  try {
    fs.readSync(file, last, 0, 1, Math.max(0, fs.fstatSync(file).size - 1))
  } finally {
    fs.closeSync(file)
  }
  if (last[0] === NEWLINE) return ''
  const bytes = fs.readFileSync(path)
  const start = Math.max(bytes.lastIndexOf(NEWLINE), bytes.lastIndexOf('\r')) + 1
  if (!isCutShort(bytes.toString('utf8', start).trim())) return '\n'
  fs.truncateSync(path, start)
  return ''
}
