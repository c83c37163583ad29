import { isSwapped, type PinKeys } from '../secrets/holders.js'
import type { Pin } from './format.js'

export interface Search {
  /** The keys that format 1 would have made. It is called only if there are such pins. */
  earlier(): string[]
  /** Where dummies leave no way to tell two pins apart, this test's own counts. */
  test: string | undefined
  /** False for a pin that only its own key may find. */
  isFree?(this: void, pin: Pin): boolean
}

/** How many letters two names end with alike. A test keeps its title when a block around it is renamed. */
function likeness(one = '', other = ''): number {
  let length = 0
  while (length < one.length && one.at(-1 - length) === other.at(-1 - length)) length++
  return one === other ? length + 1 : length
}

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

  find(wanted: PinKeys[], { earlier, test, isFree = () => true }: Search): Pin | undefined {
    for (const { key, alias, secrets } of wanted) {
      const fitting = this.#under(alias).filter((pin) => isFree(pin) && !isSwapped(pin.secrets ?? [], secrets))
      const pin =
        this.byKey.get(key)?.pin ?? fitting.toSorted((a, b) => likeness(b.test, test) - likeness(a.test, test))[0]
      if (pin) return pin
    }
    return (this.#hasFormat1 ? earlier() : []).flatMap((key) => this.#under(key)).find(({ version }) => version === 1)
  }

  #under(alias: string): Pin[] {
    return [alias, ...(this.#keysByAlias.get(alias) ?? [])].flatMap((key) => this.byKey.get(key)?.pin ?? [])
  }
}
