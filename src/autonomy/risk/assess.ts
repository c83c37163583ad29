import { MAX_LENGTH } from '../shell/index.js'
import type { Action, RiskRule } from '../types.js'
import type { Reading } from './judge.js'
import { readLine } from './line.js'
import type { Assessment } from './risk.js'
import { indexRows } from './table.js'
import { readToolCall } from './tool-call.js'

/** Splits an action into its commands, and gives each a tier. */
export function assess(action: Action, rules: readonly RiskRule[]): Assessment {
  const reading: Reading = { parts: [], texts: [], rules: indexRows(rules), budget: 8 * MAX_LENGTH }
  if (typeof action === 'string') readLine((reading.whole = action.trim()), reading)
  else readToolCall(action, reading)
  return reading
}
