// In a file of settings and in a connection string, the format says where a value ends, whatever signs it has.
import { readField, readSpaced } from './setting-fields.js'
import { readLine } from './setting-lines.js'
import type { Setting } from './values.js'

const LATER_FIELD = /(?:=|:\/\/)[^;]*; ?[\w ]+= ?$/
const FIRST_FIELD = /(?:^|["'=])(?:Password|Pwd|PWD)=$/
const SPACED_FIELD = /\w=\S+(?<!,) \w+=$/

/** The value that starts at `at`, with `rest`. Nothing if the text around it is in none of these formats. */
export function readSetting(text: string, at: number, rest: string): Setting | undefined {
  const before = text.slice(Math.max(0, at - 200), at)
  const lead = before.slice(before.lastIndexOf('\n') + 1)
  if (LATER_FIELD.test(lead) || (FIRST_FIELD.test(lead) && /^.*;[A-Z][\w ]+=/.test(rest))) return readField(lead, rest)
  return SPACED_FIELD.test(lead) ? readSpaced(lead, rest) : readLine(text, at, lead, rest)
}
