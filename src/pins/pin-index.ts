import { isSwapped, type PinKeys } from '../secrets/holders.js'
import type { Pin } from './format.js'

/** What is kept for each pin, by its key and by its alias. */
export class PinIndex<T extends { pin: Pin }> {
  readonly byKey = new Map<string, T>()
  readonly #keysByAlias = new Map<string, Set<string>>()
  #hasFormat1 = false

  add(entry: T): void {
    const { key, alias, version } = entry.pin
    this.#hasFormat1 ||= version === 1
    this.byKey.set(key, entry)
    if (alias) this.#keysByAlias.getOrInsert(alias, new Set()).add(key)
  }

  /** For a question that names no variable, any pin with this alias will do. */
  get(key: string, secrets: string[] = []): T | undefined {
    const serves = (entry: T | undefined): boolean =>
      entry !== undefined && !isSwapped(entry.pin.secrets ?? [], secrets)
    const own = this.byKey.get(key)
    if (serves(own)) return own
    const others = this.#keysByAlias.get(key)?.values()
    return others?.map((other) => this.byKey.get(other)).find(serves)
  }

  /** The first pin that fits. `earlier` gives the keys that format 1 would have made, if there are such pins. */
  find(wanted: PinKeys[], earlier: () => string[]): Pin | undefined {
    for (const { key, alias, secrets } of wanted) {
      const entry = this.byKey.get(key) ?? this.get(alias, secrets)
      if (entry) return entry.pin
    }
    return (this.#hasFormat1 ? earlier() : []).map((key) => this.get(key)?.pin).find((pin) => pin?.version === 1)
  }
}
