import { messageOf } from '../../core/errors.js'
import type { Backend } from '../backend.js'
import { realFetch } from '../intercept.js'
import type { Strays } from '../strays.js'
import { toResponse } from '../wire/answer.js'
import { readCall } from '../wire/call.js'
import { errorAnswer, isForProvider, routeFor } from '../wire/router.js'
import { Exchange, type Rules } from './exchange.js'

/** What one `AiFake.record()` brings to a request. */
export interface Recorder extends Rules {
  /** Logs the request in the normal form. */
  history: Backend
  misses: Strays
}

/** Answers a `fetch` from its pin or from the provider, or passes it on when it is not for a model. */
export async function recordFetch(
  recorder: Recorder,
  pass: typeof fetch,
  ...args: Parameters<typeof fetch>
): Promise<Response> {
  const { call, init } = await readCall(args[0], args[1])
  const route = routeFor(call)
  if (!route && !isForProvider(call)) return pass(args[0], init)
  const { history, misses } = recorder
  // The scripted answer is dropped, and a request that the fake cannot read is still the provider's to judge.
  route?.answer(call, history, route.path.exec(call.url.pathname)!).catch(() => history.strays.claim())

  let networkError: unknown
  const send = async (): Promise<[Response, Buffer]> => {
    try {
      const response = await realFetch(args[0], init)
      return [response, Buffer.from(await response.arrayBuffer())]
    } catch (error) {
      throw (networkError = error)
    }
  }
  try {
    return await new Exchange(recorder, call, route).settle(send)
  } catch (error) {
    if (error === networkError || error === call.signal?.reason) throw error
    misses.add(error as Error)
    return toResponse(errorAnswer(route, { status: 400, message: messageOf(error) }), undefined)
  }
}
