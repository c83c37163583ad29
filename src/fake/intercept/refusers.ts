import { Strays } from '../strays.js'
import { toFetchResponse } from '../wire/response.js'
import { dispatch, errorResponse } from '../wire/router.js'
import type { Installed } from './installed.js'

/** Stands in for a fake that cannot answer. `refuse` gets each model call's method and address, and reports its error. */
export function refuser(strays: Strays, refuse: (call: string) => Error): Installed {
  return {
    strays,
    respond: (...args) =>
      dispatch(args, async ({ method, url }, route) => {
        const { message } = refuse(`${method} ${url.origin}${url.pathname}`)
        return toFetchResponse(errorResponse(route, { status: 400, message }), undefined)
      }),
  }
}

/** For code that concurrent tests or trials share, such as a server, while they have fakes of their own. */
export function ownerlessResponder(): Installed {
  const strays = new Strays()
  return refuser(strays, (call) =>
    strays.add(
      new Error(
        `AiFake did not send ${call}. Concurrent tests or trials have fakes or recordings of their own, and this call ` +
          'came from code that none of them started, such as a server that they share.\n' +
          'Start that code inside each of them, or make one fake or recording outside them all.',
      ),
    ),
  )
}
