import { sha256 } from '../core/hash.js'
import type { Json } from '../core/plain.js'

/** Identifies a question to one judge. Part of the stored format: any change here orphans every committed pin. */
export function pinKey(kind: string, by: string, question: Json): string {
  return sha256(JSON.stringify([kind, by, question])).slice(0, 32)
}
