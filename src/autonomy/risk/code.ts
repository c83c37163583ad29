import { CLASSES } from './paths.js'
import { type Found, higher, type Nested, type Risk } from './risk.js'
import { judgeSql } from './statements.js'
import { CALLS, DELETES_FILES, HTTP_METHOD, RUNS_SQL, SPAWNS } from './tables/code.js'
import { literal } from './words.js'

const STRING = /"(?:[^"\\]|\\[^])*(?:"|\\?$)|'(?:[^'\\\n]|\\[^])*(?:'|\\?$|\n)|`[^`]*(?:`|$)/g

/** Reads a program in Python, JavaScript, Ruby, Perl or the like by the calls that it makes. */
export function judgeCode(code: string): Found {
  const strings: string[] = []
  const calls = code.replace(STRING, (text) => `"${strings.push(text.slice(1, -1).replace(/\\(["'])/g, '$1')) - 1}"`)
  const nested: Nested[] = []
  let risk: Risk | undefined
  for (const { tier, reason, pattern } of CALLS) if (pattern.test(calls)) risk = higher(risk, { tier, rule: reason })

  for (const [, index] of calls.matchAll(DELETES_FILES)) {
    const path = strings[Number(index)]
    if (path !== undefined) nested.push({ words: ['rm', '-r', '--', path].map(literal) })
    else risk = higher(risk, { tier: 'verify', rule: 'deletes files' })
  }
  for (const [, index] of calls.matchAll(HTTP_METHOD)) {
    const method = strings[Number(index)] ?? ''
    const url = strings.find((text) => /^https?:/.test(text) && !CLASSES.endpoint!(text)) ?? 'server'
    nested.push({ words: ['curl', '-X', method, url].map(literal) })
  }
  if (RUNS_SQL.test(calls)) for (const text of strings) risk = higher(risk, judgeSql(text))
  if (SPAWNS.test(calls)) {
    // The command is one string, or a list of them.
    for (const text of strings) nested.push({ script: text.endsWith(' ') ? `${text}{}` : text, guess: true })
    for (const [list] of calls.matchAll(/"\d+"(?:\s?,\s?\[?"\d+")+/g)) {
      nested.push({ words: list.match(/\d+/g)!.map((index) => literal(strings[Number(index)] ?? '')) })
    }
  }
  return { risk, nested }
}
