import { type Json, mapChildren } from './plain.js'

/** Volatile parts of a value: paths such as `items.*.id`, and regular expressions for parts of any text in it. */
export type Ignore = string | RegExp | readonly (string | RegExp)[]

const IGNORED = '[ignored]'

/** Replaces what `ignore` names with a fixed marker. */
export function mask(json: Json, ignore: Ignore | undefined): Json {
  if (ignore === undefined) return json
  for (const rule of [ignore].flat()) {
    json = typeof rule === 'string' ? maskPath(json, segments(rule)) : maskText(json, rule)
  }
  return json
}

/** Replaces every match, whatever the pattern's flags and `lastIndex`. */
export function replaceMatches(text: string, pattern: string | RegExp, mark: (match: string) => string): string {
  const everywhere =
    typeof pattern === 'string' ? pattern : new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}g`)
  return text.replaceAll(everywhere, (match) => match && mark(match))
}

function segments(path: string): string[] {
  return path
    .replace(/\[(\d+|\*)]/g, '.$1')
    .replace(/^\$?\./, '')
    .split('.')
}

function maskPath(json: Json, [head, ...rest]: string[]): Json {
  if (head === undefined) return IGNORED
  return mapChildren(json, (child, key) =>
    key !== '$type' && (head === '*' || head === key) ? maskPath(child, rest) : child,
  )
}

function maskText(json: Json, pattern: RegExp): Json {
  if (typeof json === 'string') return replaceMatches(json, pattern, () => IGNORED)
  return mapChildren(json, (child, key) => (key === '$type' ? child : maskText(child, pattern)))
}
