import en from 'zod/v4/locales/en.js'
import * as z from 'zod/mini'

/** Says what is wrong with a value, or returns it parsed. */
export function validate<T>(schema: z.ZodMiniType<T>, value: unknown): { value: T } | { problem: string } {
  const parsed = schema.safeParse(value)
  if (parsed.success) return { value: parsed.data }
  // Worded on a second pass: zod's own locale setting is global, and belongs to the user.
  const issue = schema.safeParse(value, { error: en().localeError }).error?.issues[0] ?? parsed.error.issues[0]!
  const place = z.core.toDotPath(issue.path)
  const known = issue.code === 'unrecognized_keys' && !place ? knownKeys(schema) : ''
  return { problem: `${place && `${place}: `}${issue.message.replace(/^Invalid (input|option): /, '')}${known}` }
}

/** Returns the parsed value, or throws a `TypeError` that names `what` was wrong and where. */
export function check<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = validate(schema, value)
  if ('problem' in result) throw new TypeError(`Invalid ${what}. ${result.problem}`)
  return result.value
}

function knownKeys(schema: z.ZodMiniType): string {
  const { shape } = schema as Partial<z.ZodMiniObject>
  return shape ? `. Known keys: ${Object.keys(shape).join(', ')}` : ''
}
