// A run as text: for failures, snapshots, judges and reports.
import { messageOf, NotRunError } from '../core/errors.js'
import { type Json, mapChildren, toPlain } from '../core/plain.js'
import { describeValue, isRecord, withLf } from '../core/text.js'
import { currentScope, scopeKey } from '../runtime/scope.js'
import { givenAwayValues } from '../runtime/given-away.js'
import { redactCredentials } from '../secrets/redact.js'
import type { Run, RunToolCall } from './types.js'

/** A symbol from the registry, so that a run is known to every copy of the package. */
export const INNER = Symbol.for('expect-agent.run')

/** What a run keeps for the matchers alone. */
export interface Inner {
  /** Throws `NotRunError` unless the run was seen whole. */
  check(): void
  context(): string[]
  /** The texts of the messages that the model got. */
  told(): string[]
  unasked: RunToolCall[]
  altered: RunToolCall[]
}

const MAX_VALUE_BYTES = 32 * 1024 * 1024

export function isRun(value: unknown): value is Run {
  return typeof value === 'object' && value !== null && INNER in value
}

const innerOf = (run: Run): Inner => (run as Run & { [INNER]: Inner })[INNER]

/** The subject of an assertion, if it is a run that can be checked. */
export function checkRun(subject: unknown): Run {
  if (!isRun(subject)) {
    throw new TypeError(
      `The subject is ${describeValue(subject)}, not a run. Pass what await captureRun(() => …) returns.`,
    )
  }
  innerOf(subject).check()
  return subject
}

/**
 * What a claim may rest on: the run's system and user messages and its tool results, never the model's own words.
 * Throws `NotRunError` for a run that cannot be checked.
 */
export function contextOf(run: Run): string[] {
  return innerOf(checkRun(run)).context()
}

/** The model's calls, and any tool that the app ran without one. */
export function allCallsOf(run: Run): readonly RunToolCall[] {
  const { unasked } = innerOf(run)
  return unasked.length === 0 ? run.toolCalls : [...run.toolCalls, ...unasked].sort((a, b) => a.step - b.step)
}

/** What a prohibition covers: all calls, both as they were asked for and as they ran. */
export function everyFormOf(run: Run): RunToolCall[] {
  return [...allCallsOf(run), ...innerOf(run).altered]
}

const BY_TEXT = scopeKey<Map<string, Run>>('runs by their text')

/** Lets an assertion on `run.text` find the run. */
export function remember(run: Run): void {
  currentScope()
    .own(BY_TEXT, () => new Map())
    .set(run.text, run)
}

/**
 * The messages, arguments and results of a run, or of the run with this text. A secret that has a name in one may stand
 * without it in another. For any other subject, the secrets that the test's recorded requests named.
 */
export function runValuesOf(subject: unknown): unknown[] {
  const run = typeof subject === 'string' ? currentScope().search((scope) => scope.get(BY_TEXT)?.get(subject)) : subject
  if (!isRun(run)) return givenAwayValues()
  return [...innerOf(run).told(), ...everyFormOf(run).flatMap((call) => [call.arguments, call.result])]
}

/** One line a call, then the final text. Throws `NotRunError` for a run that cannot be checked. */
export function transcriptOf(run: Run, { results = false } = {}): string {
  const lines = allCallsOf(checkRun(run)).map((call) => {
    const line = `${call.step}  ${showCall(call, (input) => spellValue(input, `call of ${call.name}`))}  ${call.status}`
    return results && call.result !== undefined
      ? `${line}\n   result: ${spellValue(call.result, `result of ${call.name}`)}`
      : line
  })
  return [...lines, `Text: ${run.text === '' ? '(none)' : withLf(run.text)}`].join('\n')
}

export function showCall(
  { name, arguments: input }: Pick<RunToolCall, 'name' | 'arguments'>,
  show = showValue,
): string {
  const shown = /^[\w.:/-]+$/.test(name) ? name : JSON.stringify(name)
  return input === undefined ? shown : `${shown} ${show(input)}`
}

/** A value on one line, with sorted keys and without credentials. */
export function showValue(value: unknown): string {
  try {
    return oneLine(redactCredentials(toPlain(value, 'value', MAX_VALUE_BYTES), []))
  } catch {
    return '(a value that cannot be shown)'
  }
}

/**
 * The same for what is compared or judged. Its secrets are hidden later, in a way that tells them apart. Throws
 * `NotRunError` for a value that cannot be read, since two of them would look equal.
 */
export function spellValue(value: unknown, what: string): string {
  try {
    return oneLine(toPlain(value, 'value', MAX_VALUE_BYTES))
  } catch (error) {
    throw new NotRunError(
      `the ${what} cannot be read. ${messageOf(error)}`,
      'Have the tool take and return plain data, or assert on run.text and with toHaveCalledTools().',
    )
  }
}

function oneLine(json: Json): string {
  if (json === null || typeof json !== 'object') return JSON.stringify(json)
  const parts = mapChildren(json, oneLine) as string[] | Record<string, string>
  if (!isRecord(parts)) return `[${parts.join(', ')}]`
  const fields = Object.entries(parts).map(
    ([key, text]) => `${/^[\w$]+$/.test(key) ? key : JSON.stringify(key)}: ${text}`,
  )
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}'
}
