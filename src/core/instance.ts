// What can be read of an object.
import { isBuiltIn } from './private-state.js'

export function isStream(value: { next?: unknown; arrayBuffer?: unknown }): boolean {
  return Symbol.asyncIterator in value || typeof value.next === 'function' || typeof value.arrayBuffer === 'function'
}

/** The own fields that the form of a built-in class leaves out. Babel's loose mode keeps private ones under such names. */
export function addedFields(value: object): [string, unknown][] {
  const keys = isError(value) ? [] : Object.keys(value).filter((key) => !/^\d+$/.test(key))
  const loose = Object.getOwnPropertyNames(value).filter((key) => key.startsWith('__private_'))
  return [...fieldsUnder(value, [...keys, ...loose]), ...symbolFields(value)]
}

export function isError(value: object): boolean {
  return Error.isError(value) || value instanceof Error
}

/** The one that every Date has shows nothing of a subclass. */
export function ownToJson({ toJSON }: { toJSON?: unknown }): (() => unknown) | undefined {
  return typeof toJSON === 'function' && String(toJSON) !== String(Reflect.get(Date.prototype, 'toJSON'))
    ? (toJSON as () => unknown)
    : undefined
}

/** An instance's own fields, with those that its class keeps under a symbol or out of `Object.keys`. */
export function readFields(value: object): [string, unknown][] {
  if (value.constructor?.name === 'Object') return plainFields(value)
  return isBuiltIn(value) ? Object.entries(value) : fieldsUnder(value, Reflect.ownKeys(value))
}

/** A class may keep its state private, and show it only through getters. */
export function readGetters(value: object): [string, unknown][] {
  const read: [string, unknown][] = []
  for (
    let owner = Object.getPrototypeOf(value) as object;
    Object.getPrototypeOf(owner);
    owner = Object.getPrototypeOf(owner) as object
  ) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      try {
        if (get) read.unshift([name, get.call(value)])
      } catch {
        // One that throws has nothing to show in this state.
      }
    }
  }
  return read
}

/** The fields of a plain object: its own, those that it inherits, and those under symbols. */
export function plainFields(value: object): [string, unknown][] {
  const fields = symbolFields(value)
  for (const key in value) fields.push([key, Reflect.get(value, key)])
  return fields
}

/** A function under a symbol is a hook, such as a custom printer, and no data. */
function symbolFields(value: object): [string, unknown][] {
  const symbols = Object.getOwnPropertySymbols(value).filter(
    (key) => Object.prototype.propertyIsEnumerable.call(value, key) && typeof Reflect.get(value, key) !== 'function',
  )
  return fieldsUnder(value, symbols)
}

/** Symbols with one description are numbered, so that neither hides the other. */
function fieldsUnder(value: object, keys: (string | symbol)[]): [string, unknown][] {
  const names = keys.map(String)
  return keys.map((key, at) => [
    typeof key === 'string' || names.indexOf(names[at]!) === at ? names[at]! : `${names[at]} ${at}`,
    Reflect.get(value, key),
  ])
}

/** Whether a list has only its items. The other fields of a result of `match()` only say where they were found. */
export function hasOnlyItems(list: unknown[]): boolean {
  return Reflect.ownKeys(list).at(-1) === 'length' || ('index' in list && 'input' in list && 'groups' in list)
}
