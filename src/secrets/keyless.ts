// A machine without a secret may lack the field that holds it, so some keys are also made without credential fields.
import { type Json, mapChildren } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import { CREDENTIAL_NAME } from './names.js'

/** Whether a field of this value, or a URL in it, held a credential before it was prepared. */
export function heldCredential(prepared: Json): boolean {
  return /(?::"(?:Bearer |Basic )?|[:=])\[redacted:\w/.test(JSON.stringify(prepared))
}

/**
 * Leaves out hidden and empty credentials: a machine without the secret has them empty, `undefined`, or not at all.
 * The fields that `whole` names stay as they are.
 */
export function withoutCredentials(root: Json, whole: string[] = []): Json {
  const isGone = ([name, value]: [string, Json]): boolean =>
    typeof value === 'string' &&
    CREDENTIAL_NAME.test(name) &&
    /^(?:(?:Bearer|Basic) ?)?(?:undefined|\[redacted:\w[\w+?]*])?$/.test(value.trim())
  const visit = (json: Json): Json => {
    if (typeof json === 'string') return json.includes('://') ? json.replace(URL_CREDENTIAL, '$1') : json
    const copy = mapChildren(json, (child, key) => (whole.includes(key) ? child : visit(child)))
    if (!isRecord(copy)) return copy
    return Object.fromEntries(Object.entries(copy as Record<string, Json>).filter((field) => !isGone(field)))
  }
  return visit(root)
}

const URL_CREDENTIAL =
  /(:\/\/[^\s:/?#@"]{0,256}:|[?&][\w-]{0,60}(?:key|token|secret|password)=)(?:\[redacted:\w[\w+?]*]|undefined)/gi
