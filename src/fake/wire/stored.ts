import type { Backend } from '../script/backend.js'
import type { AiMessage } from '../types.js'

const stores = new WeakMap<Backend, Map<string, AiMessage[]>>()

/** The turns that a provider would have stored, by the id with which a later request goes on from them. */
export function storeOf(backend: Backend): Map<string, AiMessage[]> {
  return stores.getOrInsertComputed(backend, () => new Map())
}
