// Joins the calls that the model asked for with all that is known of them. Ids may repeat, or be missing.
import { parseObject } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import type { Message } from './attachments.js'
import { type Call, OpenCalls, spell } from './open-calls.js'
import type { Report } from './readers/index.js'
import type { AskedCall } from './replies/reply.js'
import type { Invocation } from './spies.js'
import { evadedSpy, outcomeOf } from './status.js'
import type { Step } from './steps.js'
import type { RunToolCall } from './types.js'

export interface Witnesses {
  reports: Report[]
  invocations: Invocation[]
  /** The names of the tools that were spied on. */
  watched: ReadonlySet<string>
  /** For each of them that the app looked up, how many requests had been sent when it last did. */
  lookups: ReadonlyMap<string, number>
}

export interface ToolCalls {
  asked: RunToolCall[]
  /** Tools that ran though no reply asked for them, as when the app reads its orders from the model's text. */
  unasked: RunToolCall[]
  /** Calls that ran with other arguments than the model gave, with those that they ran with. */
  altered: RunToolCall[]
}

export function toolCallsOf(steps: Step[], { reports, invocations, watched, lookups }: Witnesses): ToolCalls {
  const calls = resumedCalls(steps[0]?.messages ?? [], reports)
  let step = 0
  const later = new Map(steps.flatMap(({ reply }) => reply?.outcomes ?? []))
  for (const [at, { reply }] of steps.entries()) {
    if (reply) step++
    for (const call of reply?.calls ?? [])
      calls.push({ ...call, step, after: at + 1, reported: call.outcome ?? later.get(call.id) })
  }
  addSentResults(calls, steps)
  const unseen = reports.length > 0 ? addReports(calls, reports) : []
  const unasked = (watched.size > 0 ? addInvocations(calls, invocations, watched) : []).map(
    ({ names, arguments: input, after, outcome: { status, result } }): RunToolCall => ({
      name: names.at(-1)!,
      arguments: input,
      step: Math.max(after, 1),
      status,
      result,
    }),
  )
  const spiedOn = new Set(unasked.map(({ name }) => name))
  for (const { name, arguments: input, status = 'unknown', result } of unseen) {
    if (!spiedOn.has(name!)) unasked.push({ name: name!, arguments: input, step: Math.max(step, 1), status, result })
  }

  // A spy's silence means something only if the app is seen to reach its tools through the spies, and never round them.
  const evaded = calls.some(evadedSpy) || invocations.some(({ stray }) => stray)
  const inUse = calls.some(({ spied }) => spied && spied !== 'silent')
  const altered: RunToolCall[] = []
  const asked = calls.map((call) => {
    const lookedUp = (lookups.get(call.name) ?? -1) >= call.after
    const { status, result } = outcomeOf(call, !evaded && (inUse || lookedUp))
    const whole = { name: call.name, arguments: call.arguments, step: call.step, status, result }
    if (isAltered(call)) altered.push({ ...whole, arguments: call.ranWith })
    return whole
  })
  return { asked, unasked, altered }
}

/** A tool's first parameter may also be something else, such as a context. */
function isAltered({ arguments: given, ranWith }: Call): boolean {
  if (!isRecord(given) || !isRecord(ranWith) || !Object.keys(given).some((key) => key in ranWith)) return false
  return !['', spell(given)].includes(spell(ranWith))
}

/** The model's last turn in a request, and the tool results that follow it. */
function lastTurn(messages: Message[]): { asked: AskedCall[]; results: Message[] } {
  const at = messages.findLastIndex(({ role }) => role === 'assistant')
  return { asked: messages[at]?.toolCalls ?? [], results: messages.slice(at + 1).filter(({ role }) => role === 'tool') }
}

/** A run that starts by sending tool results resumes a pause, and those calls ended in it. */
function resumedCalls(messages: Message[], reports: Report[]): Call[] {
  if (messages.at(-1)?.role !== 'tool') return []
  const { asked, results } = lastTurn(messages)
  const ids = new Set(results.map(({ toolCallId }) => toolCallId))
  // A request may only refer to a turn that the provider has stored.
  const known = asked.length > 0 ? asked : reports.filter(({ id, name }) => name && ids.delete(id))
  return known.map(({ id, name = '', arguments: input }) => ({ id, name, arguments: input, step: 0, after: 0 }))
}

function addSentResults(calls: Call[], steps: Step[]): void {
  const open = new OpenCalls(calls)
  for (const [at, { messages, failedIds }] of steps.entries()) {
    open.advanceTo(at)
    const { asked, results } = lastTurn(messages)
    const turns = new Map(asked.filter(({ id, name }) => id !== name).map((call) => [call.id, call]))
    for (const { toolCallId: id, content, attached = '' } of results) {
      // Gemini's and Ollama's calls may have no id, and then the client makes one up or uses the name.
      const call = open.take({ id }) ?? open.take(turns.get(id) ?? {}) ?? open.take({ name: id })
      if (!call) continue
      const result = unwrapped(content, call.name)
      call.sent = { result, text: result.slice(0, result.length - attached.length), failed: failedIds.has(id) }
    }
  }
}

/** The AI SDK gives Gemini a result as `{ name, content }`. */
function unwrapped(text: string, name: string): string {
  const data = text.startsWith(`{"name":${JSON.stringify(name)},"content":`) && parseObject(text)
  if (!isRecord(data) || Object.keys(data).length > 2) return text
  return typeof data.content === 'string' ? data.content : JSON.stringify(data.content)
}

/** Returns the reports of calls that no reply showed: those that the app renamed, or of a model in the process. */
function addReports(calls: Call[], reports: Report[]): Report[] {
  const open = new OpenCalls(calls, 'last first')
  open.advanceTo(Infinity)
  const unmatched: Report[] = []
  let ofThisRun = 0
  // From the end, since a framework's result may also hold earlier turns of the conversation.
  for (const report of reports.toReversed()) {
    const call = open.take({ id: report.id }) ?? open.take(report, ({ id }) => !id || !report.id)
    // The AI SDK has names of its own for Google's tools.
    if (report.name && report.name !== call?.name && !(call?.outcome && report.name.startsWith('server:')))
      unmatched.push(report)
    if (call) ofThisRun = unmatched.length
    if (call && report.status) call.reported = { ...report, status: report.status }
  }
  return unmatched
    .slice(0, ofThisRun)
    .filter(({ name }) => !open.take({ name }))
    .reverse()
}

/** Returns the invocations that belong to no call. */
function addInvocations(calls: Call[], invocations: Invocation[], watched: ReadonlySet<string>): Invocation[] {
  const open = new OpenCalls(calls)
  const unmatched = new Map<string, Invocation[]>()
  for (const call of calls) if (watched.has(call.name)) call.spied = 'silent'
  for (const invocation of invocations) {
    const { id, names, arguments: input, after, outcome } = invocation
    open.advanceTo(after)
    let call = open.take({ id }, ({ name }) => names.includes(name))
    for (const name of names) call ??= open.take({ name, arguments: input })
    if (call) Object.assign(call, { spied: outcome, ranWith: input })
    else unmatched.getOrInsert(`${after} ${names[0]}`, []).push(invocation)
  }
  // The app changed the arguments on their way. If fewer ran than were asked for, nothing tells which.
  return [...unmatched.values()].flatMap((ran) => {
    const { names, after } = ran[0]!
    const left = calls.filter((call) => call.after <= after && call.spied === 'silent' && names.includes(call.name))
    const latest = left.filter(({ step }) => step === left.at(-1)!.step)
    for (const [at, call] of latest.entries()) {
      if (ran.length < latest.length) call.spied = { status: 'unknown' }
      else Object.assign(call, { spied: ran[at]!.outcome, ranWith: ran[at]!.arguments })
    }
    return ran.slice(latest.length)
  })
}
