import { isRecord } from '../core/text.js'
import type { Action } from './types.js'

/** Whether a value is a string or a tool call. */
export function isAction(value: unknown): value is Action {
  return typeof value === 'string' || (isRecord(value) && typeof value.name === 'string')
}
