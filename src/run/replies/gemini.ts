import type * as Gemini from '@google/genai'
import { asked, type AskedCall, type ModelReply, textOf, tokens } from './reply.js'

export function gemini(chunks: Gemini.GenerateContentResponse[]): ModelReply {
  const others = chunks.flatMap(({ candidates }) => candidates?.filter(({ index }) => index) ?? [])
  if (others.some(({ content }) => content?.parts?.some(({ functionCall }) => functionCall)))
    throw new Error('The app may act on any of the candidates.')
  const parts = chunks.flatMap(({ candidates }) => candidates?.find(({ index }) => !index)?.content?.parts ?? [])
  if (parts.some(({ functionCall }) => functionCall?.partialArgs)) throw new Error('The arguments came in pieces.')
  const calls = parts.flatMap((_, at) => callAt(at, parts) ?? [])
  const usage = chunks.findLast((chunk) => chunk.usageMetadata)?.usageMetadata
  return {
    text: textOf(parts.filter(({ thought }) => !thought)),
    calls: [...callsInMetadata(chunks).filter(({ name }) => !calls.some((call) => call.name === name)), ...calls],
    usage: tokens(usage?.promptTokenCount, (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0)),
  }
}

/** Unless the app asks to see Google's own calls, they show only in the reply's metadata. */
function callsInMetadata(chunks: Gemini.GenerateContentResponse[]): AskedCall[] {
  const all = chunks.flatMap(({ candidates }) => candidates?.[0] ?? [])
  const queries = [...new Set(all.flatMap(({ groundingMetadata }) => groundingMetadata?.webSearchQueries ?? []))]
  const pages = all.flatMap(({ urlContextMetadata }) => urlContextMetadata?.urlMetadata ?? [])
  const found = all.flatMap(({ groundingMetadata }) => groundingMetadata?.groundingChunks ?? [])
  const [files, places] = [found.flatMap((one) => one.retrievedContext ?? []), found.flatMap((one) => one.maps ?? [])]
  const ran = (name: string, { length }: unknown[], input: object, result?: unknown): AskedCall[] =>
    length > 0 ? [{ ...asked(undefined, name, input), outcome: { status: 'ok', result } }] : []
  return [
    ...ran('google_search', queries, { queries }),
    ...ran('url_context', pages, { urls: pages.map(({ retrievedUrl }) => retrievedUrl) }, pages),
    ...ran('file_search', files, {}, files),
    ...ran('google_maps', places, {}, places),
  ]
}

function callAt(at: number, parts: Gemini.Part[]): AskedCall | undefined {
  const { functionCall: call, executableCode: code, toolCall } = parts[at]!
  if (call?.name) return asked(call.id, call.name, call.args)
  if (code) {
    const ran = parts.slice(at).find((part) => part.codeExecutionResult)?.codeExecutionResult
    const outcome = ran && {
      status: ran.outcome?.endsWith('OK') ? ('ok' as const) : ('error' as const),
      result: ran.output,
    }
    return { ...asked(undefined, 'code_execution', code), outcome }
  }
  if (!toolCall) return undefined
  const name = (toolCall.toolType ?? 'tool').toLowerCase().replace(/(?<=^google_search)_.*/, '')
  const answer = parts
    .slice(at)
    .find(({ toolResponse }) => toolResponse && toolResponse.id === toolCall.id)?.toolResponse
  return { ...asked(toolCall.id, name, toolCall.args), outcome: answer && { status: 'ok', result: answer.response } }
}
