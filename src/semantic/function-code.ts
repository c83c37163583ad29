import { type Ignore, maskPaths, splitIgnore } from '../core/mask.js'
import { type Json, toPlainWithCode } from '../core/plain.js'
import type { Comparison, DriftContent } from './probe.js'

/** Throws if the values differ in the code of a function, since a judge sees only its name. */
export function checkFunctionCode(given: Comparison, { output }: DriftContent, ignore: Ignore | undefined): void {
  if (typeof output !== 'object' || !JSON.stringify(output).includes('"$type":"function"')) return
  const read = (value: unknown, what: string): Json =>
    maskPaths(toPlainWithCode(value, what), splitIgnore(ignore).paths)
  const key = keyOfChangedCode(read(given.expectedOutput, 'baseline'), read(given.actualOutput, 'output'), '')
  if (key === undefined) return
  throw new TypeError(
    `The output and the baseline differ in the code of the function under the key ${key}, which a judge is not shown. Compare what it returns, or \`ignore\` it.`,
  )
}

function keyOfChangedCode(one: Json | undefined, other: Json | undefined, key: string): string | undefined {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return undefined
  const [a, b] = [one, other] as Record<string, Json>[]
  if (a!.$type === 'function' && b!.$type === 'function') return a!.code === b!.code ? undefined : key
  return Object.keys(one)
    .map((name) => keyOfChangedCode(a![name], b![name], name))
    .find((found) => found !== undefined)
}
