import * as z from 'zod/mini'
import { check } from '../src/core/check.js'
import { NotRunError } from '../src/core/errors.js'
import { once } from '../src/core/once.js'
import { count, describeValue, isRecord } from '../src/core/text.js'
import { fitsArguments, isAsymmetric, pair, type StatusTest, type Wanted } from '../src/run/pairing.js'
import { allCallsOf, checkRun, everyFormOf, showCall, runValuesOf } from '../src/run/transcript.js'
import type { RunToolCall } from '../src/run/types.js'
import { optionsSchema } from '../src/runtime/option-schema.js'
import { defineMatcher } from './kit/define-matcher.js'
import { lines } from './kit/message.js'
import { type RunFault, runResult, UNKNOWN_REMEDY } from './kit/run.js'
import type { CalledToolsOptions } from './kit/types.js'

const calledOptions = optionsSchema<CalledToolsOptions>(() => ({ order: z.enum(['given', 'any']), only: z.boolean() }))

const wantedSchema = once(() =>
  z.array(
    z.strictObject({
      name: z.string().check(z.minLength(1)),
      arguments: z.optional(z.custom((value) => isRecord(value) || isAsymmetric(value), 'expected an object')),
      status: z.optional(z.enum(['ok', 'error', 'pending', 'denied', 'unknown'])),
    }),
  ),
)

const surely: StatusTest = ({ status: named }, { status }) =>
  named ? status === named : status === 'ok' || status === 'unknown'
const possibly: StatusTest = (wanted, call) => call.status === 'unknown' || surely(wanted, call)

export const toHaveCalledTools = defineMatcher({
  name: 'toHaveCalledTools',
  async: 'sometimes',
  signature: () => ['run', 'calls'],
  quotes: runValuesOf,
  run(assertion) {
    const { subject, args, negated } = assertion
    const { order, only = false } = assertion.options(1, calledOptions)
    const wanted = wantedCalls(args[0], only && !negated)
    if (negated && (only || order === 'given')) {
      throw new TypeError(
        '.not.toHaveCalledTools() means that none of the calls was made, so it takes no order or only.',
      )
    }
    const run = checkRun(subject)
    const fault = negated
      ? forbidden(wanted, everyFormOf(run))
      : missed(wanted, only ? allCallsOf(run) : run.toolCalls, order !== 'any', only)
    const held = (): string =>
      `${negated ? 'none of' : 'found'} ${count(wanted.length, negated ? 'forbidden call' : 'expected call')} among ${run.toolCalls.length}`
    return runResult(run, held, fault)
  },
})

function wantedCalls(given: unknown, mayBeEmpty: boolean): Wanted[] {
  if (!Array.isArray(given)) {
    throw new TypeError(`toHaveCalledTools() takes a list of calls, such as ['refund'], not ${describeValue(given)}.`)
  }
  if (given.length === 0 && !mayBeEmpty) {
    throw new TypeError(
      'Got an empty list of calls, so there is nothing to check. For a run with no tool call, write toHaveCalledTools([], { only: true }).',
    )
  }
  const calls = Array.from(given, (call: unknown) => (typeof call === 'string' ? { name: call } : call))
  return check(wantedSchema(), calls, 'calls for toHaveCalledTools()')
}

function show(wanted: Wanted): string {
  const words = (value: unknown): unknown => {
    if (isAsymmetric(value)) return `<${(value as { toString(): string }).toString()}>`
    if (Array.isArray(value)) return value.map(words)
    const plain = isRecord(value) && Object.prototype.toString.call(value) === '[object Object]'
    return plain ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, words(item)])) : value
  }
  const call = showCall({ name: wanted.name, arguments: words(wanted.arguments) })
  return wanted.status ? `${call} (${wanted.status})` : call
}

function unknownStatus(wanted: Wanted): NotRunError {
  return new NotRunError(`nothing shows whether the call of ${wanted.name} ended as ${wanted.status}`, UNKNOWN_REMEDY)
}

function forbidden(wanted: Wanted[], calls: readonly RunToolCall[]): RunFault | undefined {
  const marks = new Map<RunToolCall, string>()
  const made = new Set<Wanted>()
  let doubtful: Wanted | undefined
  for (const call of calls) {
    for (const one of wanted) {
      if (one.name !== call.name || !fitsArguments(one, call)) continue
      if (!one.status || one.status === call.status) {
        marks.set(call, 'must not be called')
        made.add(one)
      } else if (call.status === 'unknown') doubtful = one
    }
  }
  if (made.size === 0 && doubtful) throw unknownStatus(doubtful)
  if (made.size === 0) return undefined
  const ran = [...marks.keys()].some(({ status }) => status !== 'pending' && status !== 'denied')
  const next = ran
    ? "Change the agent's prompt or tools so that the model does not ask for this call."
    : "A call counts once the model asks for it. To forbid only one that ran, add status: 'ok'."
  return { rows: [['Called', lines([...made], 10, show)]], marks, next }
}

function missed(
  wanted: Wanted[],
  calls: readonly RunToolCall[],
  ordered: boolean,
  only: boolean,
): RunFault | undefined {
  const paired = pair(wanted, calls, ordered, surely)
  const surplus = only && calls.length > wanted.length
  if (!paired.includes(undefined)) return surplus ? extra(calls, paired) : undefined
  const hoped = pair(wanted, calls, ordered, possibly)
  if (hoped.includes(undefined)) return absent(wanted, calls) ?? misplaced(wanted, calls, hoped)
  if (surplus) return extra(calls, hoped)
  throw unknownStatus(wanted.find((one, at) => !surely(one, hoped[at]!))!)
}

function extra(calls: readonly RunToolCall[], paired: (RunToolCall | undefined)[]): RunFault {
  const expected = new Set(paired)
  const others = calls.filter((call) => !expected.has(call))
  return {
    rows: [['Extra', lines([...new Set(others.map(({ name }) => name))], 10, String)]],
    marks: new Map(others.map((call) => [call, 'not expected'])),
    next: 'If the agent may make these calls, add them to the list or drop only: true.',
  }
}

/** The expectations that have no call in any order. */
function absent(wanted: Wanted[], calls: readonly RunToolCall[]): RunFault | undefined {
  const paired = pair(wanted, calls, false, possibly)
  const missing = wanted.filter((_, at) => !paired[at])
  if (missing.length === 0) return undefined
  const [first] = missing as [Wanted]
  const taken = new Set(paired)
  const namesakes = calls.filter((call) => call.name === first.name && !taken.has(call))
  const near = namesakes.filter((call) => fitsArguments(first, call))
  const marks = new Map(
    near.length > 0
      ? near.map((call) => [call, `must be ${first.status ?? 'ok'}`])
      : namesakes.map((call) => [call, otherArguments(first, call)]),
  )
  const next =
    near.length > 0
      ? `If that is intended, expect the call with status: '${near[0]!.status}'.`
      : "Fix the agent's prompt or tools, or change the expected calls if this run is right."
  return { rows: [['Missing', lines(missing, 10, show)]], marks, next }
}

function otherArguments({ name, arguments: expected }: Wanted, call: RunToolCall): string {
  if (typeof call.arguments === 'string') return 'its arguments are not valid JSON'
  if (isAsymmetric(expected)) return 'other arguments'
  const differing = Object.entries(expected!).filter(
    ([key, value]) => !fitsArguments({ name, arguments: { [key]: value as unknown } }, call),
  )
  return `differs in ${differing.map(([key]) => key).join(', ')}`
}

/** Every call was made, but the first expectation without one came before the one that it should follow. */
function misplaced(wanted: Wanted[], calls: readonly RunToolCall[], paired: (RunToolCall | undefined)[]): RunFault {
  const at = paired.indexOf(undefined)
  const taken = new Set(paired)
  const fitting = calls.filter((call) => call.name === wanted[at]!.name && fitsArguments(wanted[at]!, call))
  const early = fitting.findLast((call) => !taken.has(call) && possibly(wanted[at]!, call)) ?? fitting[0]!
  return {
    rows: [['Missing', `${show(wanted[at - 1]!)} before ${show(wanted[at]!)}`]],
    marks: new Map([[early, 'too early']]),
    next: "Fix the agent's prompt or tools, or pass { order: 'any' } if the order does not matter.",
  }
}
