import { NotRunError } from '../core/errors.js'
import { sha256 } from '../core/hash.js'
import { parseJson } from '../core/json.js'
import { renumber } from '../core/markers.js'
import type { Json } from '../core/plain.js'
import { isRecord } from '../core/text.js'

const FORMAT_VERSION = 2

/** Whom a pin was recorded for. It is no part of the key, so a renamed test costs nothing. */
export type Label = {
  /** The runner's project, if it has a name. */
  project?: string
  test?: string
  /** Left out for the first. */
  trial?: number
  /** A hash of the test file, if a part of the test's name is computed and so cannot be looked for in it. */
  source?: string
}

/** A line that holds a message, a tool list or a long text once, for all the lines that refer to it as `@<key>`. */
export interface Part {
  /** A `list` is a run of items that is spliced into the list which refers to it. A `text` has its stretches. */
  kind: 'part' | 'list' | 'text'
  /** Where it first came up, so that a conversation reads in order. */
  test?: string
  turn?: string
  value: Json
  key: string
}

export const isPart = (line: Pin | Part): line is Part =>
  line.kind === 'part' || line.kind === 'list' || line.kind === 'text'

const REFERENCES = /"@([\da-f]{12})"/g

/** The keys of the parts that a line refers to. */
export function referencesIn(line: string): string[] {
  return line.includes('"@') ? Array.from(line.matchAll(REFERENCES), ([, key]) => key!) : []
}

/** A pin for another project, and the copies of its answers' parts. A merge could lose parts that two projects share. */
export function copyFor(
  project: string | undefined,
  pin: Pin,
  partOf: (key: string) => Part | undefined,
): [Pin, ...Part[]] {
  const parts = new Map<string, Part>()
  const copy = <T extends Json>(json: T): T =>
    JSON.parse(
      JSON.stringify(json).replace(REFERENCES, (reference, old: string) => {
        const [part, key] = [partOf(old), sha256(`${project} ${old}`).slice(0, 12)]
        if (!part) return reference
        if (!parts.has(key))
          parts.set(key, { ...part, value: typeof part.value === 'string' ? part.value : copy(part.value), key })
        return `"@${key}"`
      }),
    ) as T
  return [{ ...pin, project, answers: copy(pin.answers) }, ...parts.values()]
}

/** One line of a pin file. To add a kind of pin, choose a `kind` and put whatever helps a reader beside these fields. */
export interface Pin extends Label {
  /** The format that it was read in. */
  version?: number
  /** `drift`, `rubric`, `trigger`, or another. */
  kind: string
  /** Who answered. `-u` removes unused pins only of those that the run relied on. */
  by: string
  /** The samples of a question, or the reply to a request. */
  answers: Json[]
  /** How many pins with this key it has replaced. Left out when there were none. */
  revision?: number
  /** How long the last call for it took. */
  ms?: number
  /** From `pinKey`. */
  key: string
  /** The key with a number for each secret, when variables held any. Several pins may share it. */
  alias?: string
  /** For each of those numbers, the variables that held the secret, or else a number. */
  secrets?: string[]
  /** The key where its credential fields are absent, when the question had any. */
  keyless?: string
  [readable: string]: Json | undefined
}

/** Of two pins with one key the later counts, unless it is the one that was replaced: a union merge can bring that back. */
export function isOutdated(later: Pin, earlier: Pin | undefined): boolean {
  return earlier?.key === later.key && (earlier.revision ?? 0) > (later.revision ?? 0)
}

/** Each named project has its own line for a key, so that what one records, refreshes or removes spares the others. */
export function inOtherProjects({ project: one }: Label, { project: other }: Label): boolean {
  return one !== undefined && other !== undefined && one !== other
}

/** A pin file that cannot be read. It is never rewritten. */
export function damaged(
  name: string,
  line: number,
  problem: string,
  remedy = 'Restore the line from git, or delete it to have it recorded again.',
): Error {
  return new NotRunError(`${name}:${line}: ${problem}. The file was left as it is`, remedy)
}

/** The line's text starts with what a person reads, so sorting puts related pins together. */
export function formatLine(line: Pin | Part): string {
  if (isPart(line)) return JSON.stringify({ version: FORMAT_VERSION, ...line })
  const {
    version: _,
    kind,
    by,
    project,
    test,
    trial,
    source,
    answers,
    ms,
    revision,
    key,
    alias,
    secrets,
    keyless,
    ...readable
  } = line
  const head = { version: FORMAT_VERSION, kind, by, project, test, trial }
  return JSON.stringify({ ...head, ...readable, answers, ms, source, revision, key, alias, secrets, keyless })
}

/** Reads every line. `tidy` is false when the file was not closed cleanly: it is unsorted, or its last line is cut. */
export function parsePins(
  text: string,
  name: string,
  visit: (pin: Pin | Part, line: string, number: number) => void,
): { tidy: boolean } {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n')
  let tidy = true
  let previous = ''
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!.trim()
    if (!line) continue
    if (at === lines.length - 1 && isCutShort(line)) return { tidy: false }
    visit(parseLine(line, name, at + 1), line, at + 1)
    tidy &&= previous < line
    previous = line
  }
  return { tidy }
}

/** Whether a last line with no line break is the start of a pin that a kill interrupted. */
export function isCutShort(line: string): boolean {
  if (!line.startsWith('{')) return false
  let depth = 0
  let quoted = false
  for (let at = 0; at < line.length; at++) {
    const char = line[at]
    if (char === '\\') at++
    else if (char === '"') quoted = !quoted
    else if (!quoted && char === '{') depth++
    else if (!quoted && char === '}' && --depth === 0) return false
  }
  return true
}

function parseLine(line: string, name: string, number: number): Pin | Part {
  const json = parseJson(line)
  if (json === undefined && /^([<=>|])\1{6}/.test(line)) {
    throw damaged(
      name,
      number,
      'this is a git merge marker',
      'Delete the marker lines and keep the pins of both sides.',
    )
  }
  if (!isRecord(json)) throw damaged(name, number, 'this line is damaged, and is not a pin')
  const { version, kind, by, answers, key } = json
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const problem = `this pin has format version ${version}, newer than the ${FORMAT_VERSION} that this release reads`
    throw damaged(name, number, problem, 'Upgrade expect-agent.')
  }
  // Checked by hand, because this runs for every line of every replay.
  const whole = isPart(json as Pin)
    ? json.value !== undefined
    : typeof kind === 'string' && typeof by === 'string' && Array.isArray(answers)
  if ((version !== 1 && version !== FORMAT_VERSION) || typeof key !== 'string' || !whole)
    throw damaged(name, number, 'this pin is damaged: it needs version, kind, by, answers and key')
  return json as Pin
}

/** Identifies a question to one judge. Part of the stored format: any change here orphans every committed pin. */
export function pinKey(kind: string, by: string, question: Json, trial = 0): string {
  return sha256(renumber(JSON.stringify(trial > 0 ? [kind, by, question, trial] : [kind, by, question]))).slice(0, 32)
}
