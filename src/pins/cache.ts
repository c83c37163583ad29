import { NotRunError } from '../core/errors.js'
import { builtin } from '../core/node.js'
import type { Json } from '../core/plain.js'
import type { PinMode } from '../runtime/options.js'
import { scopeKey } from '../runtime/scope.js'
import { settingsFor } from '../runtime/settings.js'
import type { FileEnding, TestFile } from '../runtime/test-file.js'
import type { PinKeys } from '../secrets/holders.js'
import { appendLines, compact, readPinText, withParts } from './disk.js'
import {
  copyFor,
  damaged,
  formatLine,
  inOtherProjects,
  isOutdated,
  isPart,
  type Label,
  parsePins,
  type Part,
  type Pin,
  referencesIn,
} from './format.js'
import { couldHaveUsed } from './labels.js'
import { PinIndex, type Search } from './pin-index.js'
import { RemovedPins } from './removed.js'
import { WriteGuard } from './write-guard.js'

interface Entry {
  pin: Pin
  line: number
  used: boolean
  /** This run got its answers. */
  fresh: boolean
}

const PINS = scopeKey<PinCache>('pins')

/** A test file's pins, read on first use. They are sorted when the file ends. */
export function pinsOf(file: TestFile | undefined): PinCache {
  if (!file) {
    const remedy = 'Add expectAgent() to the vitest plugins, or expect-agent/jest to setupFilesAfterEnv.'
    throw new NotRunError('pins are kept beside a test file, and none is running', remedy)
  }
  return file.scope.own(PINS, () => {
    const { basename, dirname, join } = builtin('node:path')
    const path = join(dirname(file.path), '__pins__', `${basename(file.path)}.jsonl`)
    const name = file.relative(path)
    const project = file.runner.project?.()
    const removed = new RemovedPins(file.root, `${name}${project ?? ''}`, settingsFor().redact)
    const pins = new PinCache(path, name, removed, { project })
    file.closers.push((ending) => Object.assign(file.tally, pins.close(ending, couldHaveUsed(file))))
    return pins
  })
}

/** One pin file: what each mode may take from it, and what is added to it. It serves verdicts and recordings. */
export class PinCache {
  /** The file's path from the project's root, for messages. */
  readonly name: string
  readonly guard: WriteGuard
  readonly #path: string
  readonly #owner: Label
  readonly #entries = new PinIndex<Entry>()
  readonly #parts = new Map<string, Part>()
  readonly #removed: RemovedPins | undefined
  readonly #retired = new Set<string>()
  readonly #reliedOn = new Set<string>()
  #tidy = true
  #mayWrite = false

  constructor(path: string, name: string, removed?: RemovedPins, owner: Label = {}) {
    this.#owner = owner
    this.#path = path
    this.name = name
    this.guard = new WriteGuard(path, name)
    this.#removed = removed
    const { tidy } = parsePins(readPinText(path), name, (pin, _, line) => this.#index(pin, line, false))
    this.#tidy &&= tidy
  }

  /** Notes that this run relies on the answers of `by`. Call it before looking anything up. */
  relyOn(by: string, mode: PinMode): void {
    this.#reliedOn.add(by)
    this.#mayWrite ||= mode !== 'replay'
  }

  get(key: string): Pin | undefined {
    return this.#entries.byKey.get(key)?.pin
  }

  /** The pin under the first of these keys that has one. In `record` mode, one that `-u` removed comes back. */
  find(wanted: PinKeys[], mode: PinMode, search: Search): Pin | undefined {
    const own = this.#entries.find(wanted, search)
    const removed = (own && !this.isBorrowed(own)) || mode !== 'record' ? undefined : this.#removed
    const pin = removed?.find(wanted, search)
    if (!removed || !pin) return own
    this.#append(removed.take(pin), false)
    return this.get(pin.key)
  }

  /** Whether the pin is another project's. */
  isBorrowed(pin: Pin): boolean {
    return inOtherProjects(pin, this.#owner)
  }

  part(key: string): Part | undefined {
    return this.#parts.get(key)
  }

  parts(): Iterable<Part> {
    return this.#parts.values()
  }

  /** Acts as if the pin were not there, since it cannot be trusted. */
  disregard({ key }: Pin): void {
    this.#entries.byKey.delete(key)
  }

  /** Removes a pin when the file ends, since one under another key has taken its place. */
  retire(key: string): void {
    this.#retired.add(key)
  }

  /** The answers that this mode may use: `refresh` trusts only those that this run got. */
  answers(key: string, mode: PinMode): Json[] {
    const entry = this.#entries.byKey.get(key)
    return entry && (entry.fresh || mode !== 'refresh') ? entry.pin.answers : []
  }

  /** Keeps a pin from being reported as unused, and from removal by `-u`. */
  markUsed(key: string): void {
    const entry = this.#entries.byKey.get(key)
    if (entry) entry.used = true
  }

  isUsed(key: string): boolean {
    return Boolean(this.#entries.byKey.get(key)?.used)
  }

  /** Whether this run wrote the pin. */
  isFresh(key: string): boolean {
    return Boolean(this.#entries.byKey.get(key)?.fresh)
  }

  *all(): Iterable<Pin> {
    for (const { pin } of this.#entries.byKey.values()) yield pin
  }

  /** The error for a pin whose answers make no sense to their reader. */
  damaged(key: string, problem: string): Error {
    return damaged(this.name, this.#entries.byKey.get(key)?.line ?? 0, problem)
  }

  /** Writes pins at once, each replacing any with its key. They count as unused until `markUsed`. */
  put(pins: Pin[], newPart?: (key: string) => Part | undefined): void {
    const inAnswers = new Set(referencesIn(JSON.stringify(pins.map(({ answers }) => answers))))
    const partLine = (key: string): string | undefined => {
      const part = newPart?.(key)
      // An answer needs its parts, which another run may have removed by now. A request's are only for the reader.
      if (part && inAnswers.has(key)) for (const inner of referencesIn(JSON.stringify(part.value))) inAnswers.add(inner)
      return part && (inAnswers.has(key) || !this.#parts.has(key)) ? formatLine(part) : undefined
    }
    const pinLine = (pin: Pin): string => {
      const old = this.#entries.byKey.get(pin.key)
      const replaces = old && !old.fresh && !inOtherProjects(pin, old.pin)
      return formatLine({ ...pin, revision: replaces ? (old.pin.revision ?? 0) + 1 : old?.pin.revision })
    }
    if (pins.length > 0) this.#append(withParts(pins.map(pinLine), partLine), true)
  }

  /** Sorts the file. Only a test file that ran `whole`, and passed, shows which pins are unused; `update` removes them. */
  close(
    { whole, update }: FileEnding,
    couldHaveUsed: (pin: Pin) => boolean = () => true,
  ): { unusedPins: number; removedPins: number } {
    const unused = new Set<string>()
    for (const { pin, used } of whole ? this.#entries.byKey.values() : []) {
      if (used || !this.#reliedOn.has(pin.by) || this.#retired.has(pin.key)) continue
      if (couldHaveUsed(pin)) unused.add(pin.key)
    }
    const remove = update && this.#mayWrite ? unused : new Set<string>()
    const removedPins = this.#mayWrite && this.#rewrite(remove) ? remove.size : 0
    return { unusedPins: unused.size - removedPins, removedPins }
  }

  /** False if the disk does not allow it. That fails no test, since the file is whole as it is. */
  #rewrite(remove: ReadonlySet<string>): boolean {
    const borrowed = [...this.all()].filter((pin) => this.isBorrowed(pin) && this.isUsed(pin.key))
    if (remove.size + borrowed.length === 0 && this.#tidy) return true
    const goes = (pin: Pin): boolean => !this.isBorrowed(pin) && (remove.has(pin.key) || this.#retired.has(pin.key))
    const keep = (lines: string[]): void => (remove.size > 0 ? this.#removed?.keep(lines, this.#retired) : undefined)
    try {
      this.guard.assertWritable()
      const copies = borrowed.map((pin) => copyFor(this.#owner.project, pin, (key) => this.part(key)))
      const parts = new Map(copies.flatMap(([, ...copied]) => copied.map((part) => [part.key, part])))
      this.put(
        copies.map(([pin]) => pin),
        (key) => parts.get(key) ?? this.part(key),
      )
      this.guard.write(() => compact(this.#path, this.name, goes, keep))
    } catch (error) {
      if (this.guard.threw(error)) return false
      throw error
    }
    this.#removed?.close()
    return true
  }

  #append(lines: string[], fresh: boolean): void {
    this.#tidy = false
    this.guard.write(() => appendLines(this.#path, lines))
    for (const line of lines) this.#index(JSON.parse(line) as Pin | Part, 0, fresh)
  }

  #index(pin: Pin | Part, line: number, fresh: boolean): void {
    if (isPart(pin)) return void this.#parts.set(pin.key, pin)
    const old = this.#entries.byKey.get(pin.key)
    const isBeside = old !== undefined && inOtherProjects(pin, old.pin)
    if (old && !isBeside) this.#tidy = false
    // Another project's line serves only where this one has none.
    const own = isBeside && [pin, old.pin].find(({ project }) => project === this.#owner.project)
    if (own ? own !== pin : isOutdated(pin, old?.pin)) return
    this.#entries.add({ pin, line, fresh, used: fresh && Boolean(old?.used) })
  }
}
