import { describeValue, isRecord } from '../../core/text.js'
import { readFlag } from '../documents.js'
import type { TriggerCase } from '../types.js'

/** What a row leaves to its surroundings. */
export interface RowContext {
  /** The skill that a yes or no is about. Throws when there is none. */
  skill(): string
  /** The candidates' names, where they are known. */
  names?: ReadonlySet<string> | undefined
}

/** Reads one row of any shape. Errors do not name the place: the caller adds it. */
export function readRow(row: unknown, context: RowContext): TriggerCase {
  if (!isRecord(row)) throw new TypeError(`expected { prompt, expect }, not ${describeValue(row)}.`)
  const prompt = row.prompt ?? row.query
  if (typeof prompt !== 'string' || !prompt.trim()) {
    throw new TypeError(`"prompt" (or "query") must be text, not ${describeValue(prompt)}.`)
  }

  const fires = yesOrNo(row, context)
  if (fires !== undefined) {
    return fires ? { prompt, expect: context.skill() } : { prompt, expect: null, not: context.skill() }
  }

  const key = row.expect === undefined ? 'expected' : 'expect'
  if (row[key] === undefined && row.not === undefined && row.anyOf === undefined) {
    throw new TypeError('the case has no answer. Add "expect" (a name or null), "expected" or "should_trigger".')
  }
  const accepted = [...new Set([...namesIn(row, key), ...namesIn(row, 'anyOf')])]
  const [not, another] = namesIn(row, 'not')
  if (another) throw new TypeError('"not" takes one name. Write a case for each.')
  if (not && accepted.includes(not)) throw new TypeError(`"${not}" is both expected and ruled out.`)
  return { prompt, expect: accepted[0] ?? null, ...(not && { not }), ...(accepted.length > 1 && { anyOf: accepted }) }
}

function yesOrNo(row: Record<string, unknown>, { names }: RowContext): boolean | undefined {
  if (row.should_trigger !== undefined) {
    const flag = readFlag(row.should_trigger)
    if (flag !== undefined) return flag
    throw new TypeError(`"should_trigger" must be true or false, not ${describeValue(row.should_trigger)}.`)
  }
  if (row.expect !== 'trigger' && row.expect !== 'no_trigger') return undefined
  return names?.has(row.expect) ? undefined : row.expect === 'trigger'
}

function namesIn(row: Record<string, unknown>, key: string): string[] {
  return [row[key] ?? []].flat().map((name) => {
    if (typeof name === 'string' && name.trim()) return name.trim()
    throw new TypeError(`"${key}" must hold a skill's name or null, not ${describeValue(name)}.`)
  })
}
