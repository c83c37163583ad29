import { CACHE_FOLDER } from '../core/files.js'
import { sha256 } from '../core/hash.js'
import { builtin } from '../core/node.js'
import { once } from '../core/once.js'
import type { Json } from '../core/plain.js'
import type { PinKeys } from '../secrets/holders.js'
import { type RedactPatterns, secretDetector } from '../secrets/redact.js'
import { appendLines, compact, readPinText, withParts } from './disk.js'
import { isPart, parsePins, type Pin, referencesIn } from './format.js'
import { PinIndex, type Search } from './pin-index.js'

/** Past this, the cache starts anew. */
const MAX_BYTES = 64 * 1024 * 1024

/** A line may be removed because it shows a secret that `redact` or an earlier release missed. Parts come first. */
function withoutSecrets(lines: string[], redact: RedactPatterns): string[] {
  const showsSecret = secretDetector(redact)
  const dropped = new Set<string>()
  return lines.filter((line) => {
    const { key, ...rest } = JSON.parse(line) as Pin
    if (referencesIn(line).some((part) => dropped.has(part)) || showsSecret(rest as Json)) dropped.add(key)
    return !dropped.has(key)
  })
}

/** What `-u` removed from one pin file for one project. It stays on this machine, so that getting it back costs no call. */
export class RemovedPins {
  readonly #path: () => string
  readonly #redact: RedactPatterns
  readonly #taken = new Set<string>()

  readonly #read = once(() => {
    const [pins, lines] = [new PinIndex<{ pin: Pin }>(), new Map<string, string>()]
    this.#attempt((path) =>
      parsePins(readPinText(path), path, (pin, line) => {
        lines.set(pin.key, line)
        if (!isPart(pin)) pins.add({ pin })
      }),
    )
    return { pins, lines }
  })

  constructor(root: string, name: string, redact: RedactPatterns) {
    this.#redact = redact
    this.#path = once(() => builtin('node:path').join(root, CACHE_FOLDER, `${sha256(name).slice(0, 16)}.jsonl`))
  }

  find(wanted: PinKeys[], search: Search): Pin | undefined {
    return this.#read().pins.find(wanted, search)
  }

  /** The lines of a pin, which leaves the cache: deleting it by hand later must have it asked again. */
  take({ key }: Pin): string[] {
    const { pins, lines } = this.#read()
    pins.byKey.delete(key)
    this.#taken.add(key)
    return withParts([lines.get(key)!], (part) => lines.get(part))
  }

  /** Adds removed lines, but for the pins that `except` names. */
  keep(lines: string[], except: ReadonlySet<string>): void {
    for (const key of except) this.#taken.add(key)
    this.#attempt((path) => {
      const fs = builtin('node:fs')
      if ((fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) fs.rmSync(path)
      appendLines(path, withoutSecrets(lines, this.#redact))
    })
  }

  close(): void {
    if (this.#taken.size > 0) this.#attempt((path) => compact(path, path, ({ key }) => this.#taken.has(key)))
  }

  /** A cache that cannot be read or written fails no test. */
  #attempt(job: (path: string) => unknown): void {
    try {
      job(this.#path())
    } catch {
      // The pins are still in version control.
    }
  }
}
