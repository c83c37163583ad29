// Session cookies in text, outside a header: under `cookies`, as a browser lists them, and in curl's `-b`.
import { valueTest } from '../names.js'
import { type Found, secretsIn } from '../rules.js'

const JAR =
  /cookies\\{0,7}["']?(?:: ?| ?= ?)(?:\[[^\]]{0,20000}|\{[^}]{0,20000})|\{(?=[^{}]{0,5000}(?:httpOnly|sameSite))[^{}]{0,5000}/gi
const QUOTE = String.raw`\\{0,7}["']`
const COOKIE = new RegExp(
  String.raw`(?<![\w.-])(?<name>[\w.-]{1,80})(?:${QUOTE})?(?:,(?:\s|\\{1,4}n){1,40}|,)?(?:(?:${QUOTE})?value(?:${QUOTE})?)?: ?${QUOTE}(?<value>[^\s"'\\]{16,4096})`,
  'g',
)
const CURL = /curl [^\n]{0,400}?(?<= )-b {1,40}(?:\\{0,7}["']([^"'\\\n]+)|([^\s"'\\]+))/g

export function findCookies(text: string): Found[] {
  if (!/cookies|curl |httpOnly|sameSite/i.test(text)) return []
  const inJars = [...text.matchAll(JAR)].flatMap(({ 0: jar, index: start }) =>
    [...jar.matchAll(COOKIE)].flatMap(({ 0: all, index, groups }) => {
      const { name, value } = groups as { name: string; value: string }
      const test = valueTest(name, 'cookies')
      return test ? secretsIn(value, test, start + index + all.length - value.length) : []
    }),
  )
  const sent = [...text.matchAll(CURL)].flatMap(({ 0: all, 1: quoted, 2: value = quoted!, index }) =>
    secretsIn(value, valueTest('cookie')!, index + all.length - value.length),
  )
  return [...inJars, ...sent]
}
