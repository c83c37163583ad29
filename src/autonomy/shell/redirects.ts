import type { ShellRedirect } from './types.js'

const STREAM = /^\/dev\/(?:null|stdin|stdout|stderr|tty|fd\/\d+)$/

/** Whether a redirect reads or writes a file. `2>&1`, `>/dev/null` and heredocs do not. */
export function isFileRedirect({ operator, target, body }: ShellRedirect): boolean {
  if (body !== undefined || STREAM.test(target)) return false
  return !(operator.endsWith('&') && /^(?:\d+-?|-)$/.test(target))
}

export function writesFile(redirect: ShellRedirect): boolean {
  return redirect.operator.includes('>') && isFileRedirect(redirect)
}
