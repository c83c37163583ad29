// Markers stand where something was hidden or ignored. They are part of the stored format.

export const IGNORED = '[ignored]'

/** Stands for a secret in text that is only shown, or handed on. It is plain text, and equals no marker. */
export const REDACTED = '[redacted]'

/** `[redacted:1]`, `[redacted:SHOP_KEY]`, `[redacted:#<hash>]` or `[ignored]`. A recording numbers the last too. */
export const MARKER = /\[(?:redacted:[\w#?+^]+|ignored(?::\d+)?)]/g

export const secretMarker = (label: string | number): string => `[redacted:${label}]`

/** For where one secret is as good as another. */
export const SECRET = '[redacted:secret]'

/** Makes the function that gives equal secrets equal markers, and others others. `next` gives an unused number. */
export function secretNumbers(next?: () => number): (value: string) => string {
  const numbers = new Map<string, number>()
  return (value) => secretMarker(numbers.getOrInsertComputed(value, next ?? (() => numbers.size + 1)))
}

/** Where a baseline of the first release has `[redacted]`, which may be a secret or that very text. */
export const UNKNOWN = '[redacted:?]'

/** Whether a marker stands for what is surely a secret, and not for a suspect or for what is ignored. */
export const isSure = (marker: string): boolean => marker !== IGNORED && !marker.includes('#')

export function isMarker(text: string): boolean {
  return text.startsWith('[') && text.replace(MARKER, '') === ''
}

/** Adds a colon to users' text that starts like a marker, so that it never equals one. */
export function escapeMarkers(text: string): string {
  return text.includes('[') ? text.replace(/\[(?:redacted(?=:)|ignored(?=[\]:]))/g, '$&:') : text
}

export function unescapeMarkers(text: string): string {
  return text.replace(/(\[(?:redacted(?=::)|ignored(?=:[\]:]))):/g, '$1')
}

/** Numbers the secrets by their first appearance, so that it does not matter in which order they were found. */
export function renumber(text: string): string {
  if (!text.includes('[redacted:')) return text
  return text.replace(/\[redacted:\d+]/g, secretNumbers())
}
