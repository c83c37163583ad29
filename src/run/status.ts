// What became of a call, from up to three witnesses: the next request, the framework's result, and a spy on the tool.
import { parseObject } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import type { ToolStatus } from './types.js'

export interface Outcome {
  status: ToolStatus
  result?: unknown
  /** The tool paused itself, so a spy saw it return. */
  pausedInside?: boolean
  /** The framework would say the same if the tool had run just before the pause. */
  needsSpy?: boolean
}

export interface Evidence {
  /** The result that a later request carried, the tool's own `text` in it, and whether it was marked as an error. */
  sent?: { result: string; text: string; failed: boolean }
  /** What the framework's result, or the provider, says. */
  reported?: Outcome
  /** What a spy saw, or `silent` if it watched this tool and saw no such call. */
  spied?: Outcome | 'silent'
  malformed?: boolean
}

/** What the AI SDK, OpenAI Agents, LangChain and Mastra tell the model, unless the app gives them other words. */
const DENIAL =
  /^(?:Tool (?:call )?execution (?:was )?(?:denied|not approved)|User rejected the tool call|Tool call was not approved)/
const FAILURE = /^An error occurred while running the tool|^Tool '.*' timed out after |\n Please fix your mistakes\.$/
/** An app's own words for a refusal. Alone they only cast doubt, and beside a silent spy they show a denial. */
const REFUSAL =
  /\b(?:den(?:ied|ial)|declined|rejected|refused|blocked|forbidden|unauthori[sz]ed|said no|cancell?ed by|(?:needs|requires|awaiting|pending) \w* ?approval|approval (?:is )?(?:required|needed))|(?:\bnot|n't) (?:been |be )?(?:approve|allow|permit|authori[sz]e|run\b|execute)/i

/** What the text of a result shows for sure, if anything. */
export function statusInText(text: unknown): ToolStatus | undefined {
  if (typeof text !== 'string') return undefined
  return DENIAL.test(text) ? 'denied' : FAILURE.test(text) ? 'error' : undefined
}

/** Whether a result came back for a watched tool that was not seen to run, so that the app may get round the spies. */
export function evadedSpy(evidence: Evidence): boolean {
  if (evidence.spied !== 'silent' || evidence.malformed) return false
  const status = statusOf(evidence, true)
  return status !== 'pending' && status !== 'denied'
}

/** `trusted` says that the call could not have run without its spy seeing it. */
export function outcomeOf(evidence: Evidence, trusted: boolean): { status: ToolStatus; result: unknown } {
  const { sent, reported, spied } = evidence
  const result = [spied === 'silent' ? undefined : spied?.result, reported?.result, sent?.result].find(
    (value) => value !== undefined,
  )
  const data = typeof result === 'string' ? (parseObject(result) ?? result) : result
  const status = statusOf(evidence, trusted)
  // An MCP tool returns its failure.
  return { status: status === 'ok' && isRecord(data) && data.isError === true ? 'error' : status, result: data }
}

function statusOf({ sent, reported, spied, malformed }: Evidence, trusted: boolean): ToolStatus {
  // A result in a later request means that the pause is over.
  const told = reported?.status === 'pending' && (sent || (reported.needsSpy && !spied)) ? undefined : reported?.status
  const known = told ?? statusInText(sent?.text)
  const silent = spied === 'silent'
  if (spied && !silent && spied.status !== 'unknown' && !(sent && spied.status === 'pending')) {
    if (spied.status !== 'ok') return spied.status
    // A tool may ask for its own approval. Otherwise it ran, whatever was said of it afterwards.
    if (known === 'pending' && reported?.pausedInside) return known
    if (known === 'denied' && statusInText(spied.result) === known) return known
    return known === 'error' || sent?.failed ? 'error' : 'ok'
  }
  if (malformed && known !== 'ok' && known !== 'pending') return 'error'
  // Something ran, and it may have been this call.
  if (spied && !silent && spied.status === 'unknown' && (known === 'pending' || known === 'denied')) return 'unknown'
  const refused = sent && !FAILURE.test(sent.text) && REFUSAL.test(sent.text)
  if (silent && refused && known !== 'ok' && known !== 'denied') return trusted ? 'denied' : 'unknown'
  if (known && !(known === 'ok' && sent?.failed)) return known
  if (sent?.failed || (sent && looksLikeError(sent.text))) return 'error'
  if (sent) return silent || (refused && !parseObject(sent.text)) ? 'unknown' : 'ok'
  return silent && trusted ? 'pending' : 'unknown'
}

/** `String(error)`, or `{ error }`, which is also how Gemini's protocol marks a failure. */
function looksLikeError(text: string): boolean {
  const data = text.includes('"error"') && parseObject(text)
  return isRecord(data) ? Boolean(data.error) : /^\w*Error\b/.test(text)
}
