import { messageOf } from '../../core/errors.js'
import { builtin, mainGlobal } from '../../core/node.js'
import type { Backend } from '../script/backend.js'
import type { Responder } from '../intercept/installed.js'
import { observed } from '../observer.js'
import { CLAIM_HINT } from '../strays.js'
import type { HttpFailure } from '../types.js'
import { isProviderAddress, isProviderJob, mayBePromptPath, SDK_AGENT, SURE_PATH } from '../intercept/addresses.js'
import { isKnownEndpoint } from '../intercept/endpoints.js'
import { type WireResponse, json, toFetchResponse } from './response.js'
import { anthropicMessages } from './anthropic.js'
import { agentOf, type WireRequest, readRequest } from './request.js'
import { bedrockConverse } from './bedrock.js'
import { gatewayEmbeddings, gatewayLanguageModel } from './gateway.js'
import { geminiContent } from './gemini.js'
import { geminiEmbeddings } from './gemini-embeddings.js'
import { models } from './models.js'
import { moderations } from './moderations.js'
import { ollama } from './ollama.js'
import { openaiChat } from './openai-chat.js'
import { openaiFiles } from './openai-files.js'
import { openaiEmbeddings, openaiImages, openaiSpeech, openaiTranscription } from './openai-media.js'
import { openaiResponses } from './openai-responses.js'
import { rerank } from './rerank.js'
import type { Route } from './route.js'
import { tokenCounts } from './token-counts.js'

const ROUTES = [
  openaiChat,
  openaiResponses,
  anthropicMessages,
  geminiContent,
  bedrockConverse,
  gatewayLanguageModel,
  ...ollama,
  gatewayEmbeddings,
  geminiEmbeddings,
  openaiEmbeddings,
  openaiImages,
  openaiSpeech,
  openaiTranscription,
  ...openaiFiles,
  rerank,
  moderations,
  ...tokenCounts,
  ...models,
]

export function routeFor(request: WireRequest): Route | undefined {
  return ROUTES.find(
    (route) =>
      (route.method ?? 'POST') === request.method && route.path.test(request.path) && route.recognises(request),
  )
}

/** Far more than any prompt. */
const MAX_UNZIPPED = 128 * 1024 * 1024

function isZippedPrompt({ path, headers, raw }: WireRequest): boolean {
  if (!raw || !mayBePromptPath(path) || !/gzip|deflate/.test(headers().get('content-encoding') ?? '')) return false
  try {
    return builtin('node:zlib').unzipSync(raw, { maxOutputLength: MAX_UNZIPPED }).includes('"model"')
  } catch {
    return false
  }
}

/** Whether a request that no route knows is still a provider's business: it goes to one, or asks a model. */
export function isForProvider(request: WireRequest): boolean {
  const { method, url, path, headers, body, raw } = request
  // A body that is not text is a compressed one.
  const isPrompt = SURE_PATH.test(path)
    ? Object.keys(body).length > 0 || (raw && !builtin('node:buffer').isUtf8(raw))
    : method === 'POST' && isKnownEndpoint(path, (field) => field in body)
  if (isPrompt || isProviderAddress(url.href) || isZippedPrompt(request)) return true
  const agent = agentOf(request)
  if (isProviderJob(method, url.pathname, agent) || (method === 'POST' && headers().has('anthropic-version')))
    return true
  const namesModel = 'model' in body || (method === 'POST' && url.pathname.includes('/models/'))
  return namesModel && (SDK_AGENT.test(agent) || headers().has('x-goog-api-key'))
}

/** Every request of the app's that may be for a model comes here, whatever its client. `answer` gets those that are. */
export async function dispatch(
  [pass, input, given]: Parameters<Responder>,
  answer: (request: WireRequest, route: Route | undefined, init: RequestInit | undefined) => Promise<Response>,
): Promise<Response> {
  const { request, init } = await readRequest(input, given)
  const route = routeFor(request)
  if (!route && !isForProvider(request)) return pass(input, init)
  given?.onTaken?.()
  return observed((call) => {
    if (call) request.observed = Object.assign(call, { body: request.body })
    return answer(request, route, init)
  })
}

export function answerFetch(backend: Backend, ...args: Parameters<Responder>): Promise<Response> {
  return dispatch(args, async (request, route) =>
    toFetchResponse(await answerRequest(backend, request, route), request.signal),
  )
}

/** Rejects when the connection should be lost. */
export async function answerRequest(
  backend: Backend,
  request: WireRequest,
  route: Route | undefined,
): Promise<WireResponse> {
  try {
    request.signal?.throwIfAborted()
    if (route) return await route.answer(request, backend, route.path.exec(request.path)!)
    throw backend.strays.add(unknownEndpoint(request))
  } catch (error) {
    request.signal?.throwIfAborted()
    // SDKs do not retry a 400, and show its message.
    if (backend.strays.has(error)) return errorResponse(route, { status: 400, message: messageOf(error) })
    const {
      statusCode,
      status = statusCode,
      retryAfter,
      headers,
    } = error as Partial<HttpFailure> & { statusCode?: number }
    if (typeof status !== 'number') throw new TypeError(`fetch failed: ${messageOf(error)}`, { cause: error })
    return errorResponse(route, { status, message: messageOf(error), retryAfter, headers })
  }
}

export function errorResponse(route: Route | undefined, failure: HttpFailure): WireResponse {
  const { status, message = '', retryAfter } = failure
  const headers = Object.fromEntries(new (mainGlobal().Headers)(failure.headers))
  if (retryAfter !== undefined) headers['retry-after'] = String(retryAfter)
  if (!headers['retry-after'] && (status === 429 || status >= 500)) {
    // Without a hint SDKs back off for up to seconds, and some ignore a hint of zero.
    headers['retry-after'] = '0'
    headers['retry-after-ms'] ??= '1'
  }
  return json(route?.error?.(status, message) ?? openaiError(status, message), status, headers)
}

function openaiError(status: number, message: string): unknown {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error'
  return { error: { message, type, param: null, code: status === 429 ? 'rate_limit_exceeded' : null } }
}

function unknownEndpoint({ method, url }: WireRequest): Error {
  return new Error(
    `Unknown endpoint: AiFake has no answer for ${method} ${url.origin}${url.pathname}, and did not send it.\n` +
      `Use AiFake.record() for this call, or mock the code that makes it. ${CLAIM_HINT}`,
  )
}
