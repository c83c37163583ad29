import { isThenable } from './text.js'

/** A result that is there at once when it can be. A replayed verdict then costs no promise at all. */
export type Maybe<T> = T | Promise<T>

export function after<T, U>(value: Maybe<T>, next: (value: T) => Maybe<U>): Maybe<U> {
  return isThenable(value) ? (value as Promise<T>).then(next) : next(value as T)
}
