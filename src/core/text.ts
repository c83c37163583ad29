const MAX_KEY_LENGTH = 256

/** Marks text that a snapshot file should hold as it is. */
export const VERBATIM = Symbol.for('expect-agent.verbatim')

/**
 * Shortens text for display, and shows that it did. It cuts before a word that could be a key, not through it, since
 * half a secret would no longer be recognised. Never use it on what is judged.
 */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text
  let end = length - 1
  while (end > 0 && length - end < MAX_KEY_LENGTH && /[\w+/=.-]/.test(text[end]!) && /[\w+/=.-]/.test(text[end - 1]!))
    end--
  const mayBeKey =
    length - end < MAX_KEY_LENGTH && /\d|[a-z][A-Z]/.test(/^[\w+/=.-]*/.exec(text.slice(end, end + MAX_KEY_LENGTH))![0])
  return `${text.slice(0, mayBeKey ? end : length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
}

/** `1 pin`, `2 pins`. */
export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? '' : 's'}`
}

/** The first of a long list, and a line that counts the rest. */
export function firstFew<T, Shown>(items: readonly T[], limit: number, show: (item: T) => Shown[]): (Shown | string)[] {
  const shown = items.slice(0, limit).flatMap(show)
  return items.length > limit ? [...shown, `… and ${items.length - limit} more`] : shown
}

/** Rows as lines, with each column as wide as its widest cell. A cell past `maxWidth` widens only its own row. */
export function aligned(rows: string[][], maxWidth = Infinity): string[] {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]!.length), 0))
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(Math.min(widths[at]!, maxWidth)))
      .join('  ')
      .trimEnd(),
  )
}

/** Text with Unix line endings, whatever the checkout made of them. */
export function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

/** The line of the character at `index`. The first line for -1, as when a search found nothing. */
export function lineAt(text: string, index: number): number {
  return text.slice(0, Math.max(index, 0)).split('\n').length
}

/** Orders text by code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

/** Names a wrong value in an error message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, 60))
  if (typeof value === 'function') return 'a function'
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list'
  if (isThenable(value)) return 'a promise (is an await missing?)'
  return isRecord(value) ? 'an object' : String(value)
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function'
}

/** Shows control characters, so that a model's text cannot move the cursor or recolour a terminal. */
export function printable(text: string): string {
  return text.replace(/\r\n|[^\P{Cc}\n\t]/gu, (found) =>
    found === '\r\n' ? '\n' : `\\x${found.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
}

/** `shouldTrigger`, `Should Trigger` and `should-trigger` are one key. */
export function plainKey(key: string): string {
  if (/^[a-z_]*$/.test(key)) return key
  return key
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\s-]+/g, '_')
    .toLowerCase()
}

/** Decodes each escape such as `\u00e8`, however many times JSON has escaped it again. */
export function withoutUnicodeEscapes(text: string): string {
  return text.replace(/\\+u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
}
