import { messageOf } from '../../core/errors.js'
import type { Backend } from '../backend.js'
import type { Responder } from '../installed.js'
import { realFetch } from '../intercept.js'
import type { Strays } from '../strays.js'
import { toResponse } from '../wire/answer.js'
import type { Call } from '../wire/call.js'
import type { Route } from '../wire/route.js'
import { dispatch, errorAnswer } from '../wire/router.js'
import { Exchange, type Rules } from './exchange.js'

/** What one `AiFake.record()` brings to a request. */
export interface Recorder extends Rules {
  /** Logs the request in the normal form. */
  history: Backend
  misses: Strays
}

/** Answers a model call from its pin or from the provider. */
export function recordFetch(recorder: Recorder, ...args: Parameters<Responder>): Promise<Response> {
  return dispatch(args, (call, route, init) => recordCall(recorder, call, route, () => realFetch(args[1], init)))
}

async function recordCall(
  recorder: Recorder,
  call: Call,
  route: Route | undefined,
  forward: () => Promise<Response>,
): Promise<Response> {
  const { history, misses } = recorder
  // The scripted answer is dropped, and a request that the fake cannot read is still the provider's to judge.
  route?.answer(call, history, route.path.exec(call.url.pathname)!).catch(() => history.strays.claim())

  let networkError: unknown
  const send = async (): Promise<[Response, Buffer]> => {
    try {
      const response = await forward()
      return [response, Buffer.from(await response.arrayBuffer())]
    } catch (error) {
      throw (networkError = error)
    }
  }
  try {
    return await new Exchange(recorder, call, route).settle(send)
  } catch (error) {
    if (error === networkError || error === call.signal?.reason) throw error
    misses.add(error as Error, () => recorder.file.tally.notRun++)
    return toResponse(errorAnswer(route, { status: 400, message: messageOf(error) }), undefined)
  }
}
