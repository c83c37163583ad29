// A long text may be a transcript, which each turn sends again with more at its end, or with another start. It is cut
// where its own content says, so that a stretch stays the same wherever it has moved.

const MIN_LENGTH = 500
const MAX_LENGTH = 3000

/** For the reviewer, a stretch goes on to the end of its line, or else of its word. This always matches. */
const ENDING = /[^\n]{0,200}\n|\S{0,40}\s?/uy

export function stretchesOf(text: string): string[] {
  const stretches: string[] = []
  for (let start = 0; start < text.length; start += stretches.at(-1)!.length) {
    ENDING.lastIndex = cutAfter(text, start)
    ENDING.test(text)
    stretches.push(text.slice(start, ENDING.lastIndex))
  }
  return stretches
}

/** The first place at which a rolling hash of the last 32 characters starts with nine zeros. One in 512 does. */
function cutAfter(text: string, start: number): number {
  const last = Math.min(text.length, start + MAX_LENGTH)
  for (let at = start + MIN_LENGTH - 32, hash = 0; at < last; at++) {
    hash = (hash << 1) + Math.imul(text.charCodeAt(at), 0x9e3779b1)
    if (hash >>> 23 === 0 && at >= start + MIN_LENGTH) return at
  }
  return last
}
