/** Both runners put a line break around a snapshot that has several lines. */
export function wrapSnapshot(text: string): string {
  return text.includes('\n') ? `\n${text}\n` : text
}

export function unwrapSnapshot(stored: string | undefined): string | undefined {
  return stored?.replaceAll('\r\n', '\n').trim()
}
