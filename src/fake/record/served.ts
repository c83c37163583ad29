// Identical requests get their answers in order, so each is counted.
import type { Pin } from '../../pins/format.js'
import { isSwapped, type PinKeys } from '../../secrets/holders.js'

/** How often a request was answered before: with these very variables, and with any. Both count from 0. */
export interface Repeat {
  same: number
  any: number
}

const nth = (key: string, at: number): string => (at > 0 ? `${key}+${at}` : key)

/** Each repeat of a request has a line of its own. */
export function keysAt({ key, alias, secrets }: PinKeys, at: Repeat): PinKeys {
  return { key: nth(key, at.same), alias: nth(alias, at.any), secrets }
}

export class Served {
  readonly #requests = new Map<string, number>()
  /** By their aliases. A line of format 1 goes by its key, and has all the answers to its request. */
  readonly #pins = new Map<string, Pin[]>()
  /** The repeats that got no answer, the earliest first. A retry takes one's place. */
  readonly #free = new Map<string, Repeat[]>()

  /** Takes the next repeat of a request. Under its `others`, it may have been answered before a secret in it was known. */
  claim({ key, alias }: Omit<PinKeys, 'secrets'>, others: PinKeys[]): Repeat {
    const free = this.#free.get(key)?.shift()
    if (free) return free
    const at = { same: this.#requests.get(key) ?? 0, any: this.#requests.get(alias) ?? 0 }
    const wasServed = (keys: PinKeys): boolean =>
      this.#pins.get(keysAt(keys, at).alias)?.some((pin) => !isSwapped(pin.secrets ?? [], keys.secrets)) ?? false
    for (; others.some(wasServed); at.any++) at.same++
    this.#requests.set(key, at.same + 1).set(alias, at.any + 1)
    return at
  }

  /** Gives back a repeat that got no answer. */
  release({ key }: Pick<PinKeys, 'key'>, at: Repeat): void {
    const free = [...(this.#free.get(key) ?? []), at]
    this.#free.set(
      key,
      free.sort((a, b) => a.same - b.same),
    )
  }

  add(pin: Pin): void {
    this.#pins.getOrInsert(pin.version === 1 ? pin.key : (pin.alias ?? pin.key), []).push(pin)
  }

  /** How many of its answers a line of format 1 has given. */
  answersFrom({ key }: Pin): number {
    return this.#pins.get(key)?.length ?? 0
  }
}
