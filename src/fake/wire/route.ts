import { messageOf } from '../../core/errors.js'
import type { Backend } from '../backend.js'
import { brokenConnection, type Reply } from '../step.js'
import type { ProviderRequestOptions } from '../types.js'
import { type Answer, json, sse } from './answer.js'
import type { Call } from './call.js'

/** One endpoint of a provider's API. */
export interface Route {
  /** Default: `POST`. */
  method?: string
  /** Matches the end of the path, so that any base URL works. */
  path: RegExp
  /** Whether the request is surely for a model, and not for an app's own endpoint of the same name. */
  recognises(call: Call): boolean
  answer(call: Call, backend: Backend, match: string[]): Promise<Answer>
  /** For a chat protocol: what a stream contains only if it ran to its end. */
  end?: RegExp
  /** The body of an HTTP error. Default: OpenAI's. */
  error?(status: number, message: string): unknown
}

/** Translates one provider's chat protocol to and from the normal form. */
export interface ChatCodec<Body> {
  decode(body: Body, call: Call, backend: Backend): ProviderRequestOptions
  plain(reply: Reply, request: ProviderRequestOptions, body: Body): object
  events(reply: Reply, request: ProviderRequestOptions, body: Body): Iterable<object | string>
  /** Called with every reply, for a protocol whose later requests refer to earlier ones. */
  remember?(reply: Reply, request: ProviderRequestOptions, body: Body, backend: Backend): void
}

export function chat<Body>(codec: ChatCodec<Body>): Route['answer'] {
  return async (call, backend) => {
    const body = call.body as Body
    const request = decode(codec, call, backend)
    const reply = await backend.answer(request, call.signal)
    codec.remember?.(reply, request, body, backend)
    if (call.body.stream || call.url.pathname.includes(':stream')) return sse(codec.events(reply, request, body))
    if (reply.breakAfter !== undefined) throw brokenConnection()
    return json(codec.plain(reply, request, body))
  }
}

function decode<Body>(codec: ChatCodec<Body>, call: Call, backend: Backend): ProviderRequestOptions {
  try {
    return codec.decode(call.body as Body, call, backend)
  } catch (cause) {
    const message = `AiFake could not read the request to ${call.url.pathname}: ${messageOf(cause)}`
    throw backend.strays.add(new Error(`${message}\nCheck it against the provider's API reference.`, { cause }))
  }
}
