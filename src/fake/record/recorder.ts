import { messageOf, NotRunError } from '../../core/errors.js'
import type { Backend } from '../script/backend.js'
import type { Responder } from '../intercept/installed.js'
import { realFetch } from '../intercept/index.js'
import { toFetchResponse } from '../wire/response.js'
import type { WireRequest } from '../wire/request.js'
import type { Route } from '../wire/route.js'
import { dispatch, errorResponse } from '../wire/router.js'
import { Exchange, type Rules } from './exchange.js'

/** What one `AiFake.record()` brings to a request. */
export interface Recorder extends Rules {
  /** Logs the request in the normal form. */
  history: Backend
}

/** Answers a model call from its pin or from the provider. */
export function recordFetch(recorder: Recorder, ...args: Parameters<Responder>): Promise<Response> {
  return dispatch(args, (request, route, init) =>
    recordRequest(recorder, request, route, () => realFetch(args[1], init)),
  )
}

async function recordRequest(
  recorder: Recorder,
  request: WireRequest,
  route: Route | undefined,
  forward: () => Promise<Response>,
): Promise<Response> {
  const { history, misses } = recorder
  if (request.observed) request.observed.recording = {}
  // The scripted answer is dropped, and a request that the fake cannot read is still the provider's to judge.
  route?.answer(request, history, route.path.exec(request.path)!).catch(() => history.strays.claim())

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
    if (request.headers().has('upgrade'))
      throw new NotRunError(
        `a WebSocket to ${request.path} cannot be recorded, so it was not opened`,
        'Mock the code that opens it.',
      )
    return await new Exchange(recorder, request, route).settle(send)
  } catch (error) {
    if (error === networkError || error === request.signal?.reason) throw error
    misses.add(error as Error, () => recorder.file.tally.notRun++)
    // The test fails with the whole message, and the runner prints the app's error beside it.
    const message = messageOf(error).split('\n', 1)[0]!
    return toFetchResponse(errorResponse(route, { status: 400, message }), undefined)
  }
}
