import { IGNORED } from './markers.js'
import { type Json, mapChildren, parseObject } from './plain.js'

/** Volatile parts of a value: paths such as `items.*.id`, and regular expressions for parts of any text in it. */
export type Ignore = string | RegExp | readonly (string | RegExp)[]

/** The paths and the patterns of an `ignore`. Patterns are applied together with the search for secrets. */
export function splitIgnore(ignore: Ignore | undefined): { paths: string[]; patterns: RegExp[] } {
  const rules = [ignore ?? []].flat()
  return {
    paths: rules.filter((rule) => typeof rule === 'string'),
    patterns: rules.filter((rule) => typeof rule !== 'string'),
  }
}

/** Replaces what the paths lead to, in JSON that is held as text too. */
export function maskPaths(json: Json, paths: string[], mark: (value: Json) => string = () => IGNORED): Json {
  let masked = 0
  const follow = (value: Json, [head, ...rest]: string[]): Json => {
    if (head === undefined) return (masked++, mark(value))
    if (typeof value !== 'string')
      return mapChildren(value, (child, key) =>
        key !== '$type' && (head === '*' || head === key) ? follow(child, rest) : child,
      )
    const before = masked
    const inner = follow(parseExactly(value) ?? null, [head, ...rest])
    return masked === before ? value : JSON.stringify(inner)
  }
  return paths.reduce((rest, path) => follow(rest, segments(path)), json)
}

/** A number with more digits than JavaScript keeps is read as text, so that two such numbers stay different. */
function parseExactly(text: string): Json | undefined {
  const json = parseObject(text)
  if (!json || !/[\d.]{16}/.test(text)) return json
  return parseObject(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi, (token) =>
      token[0] === '"' || token.length < 16 ? token : `"${token}"`,
    ),
  )
}

/** The pattern for every match, whatever its flags and `lastIndex`. */
export function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags.replace(/[gy]/g, '')}g`)
}

export function segments(path: string): string[] {
  return path
    .replace(/\[(\d+|\*)]/g, '.$1')
    .replace(/^\$?\./, '')
    .split('.')
}
