import { diffLinesRaw } from 'jest-diff'
import type { Change } from '../../core/diff.js'

// Diffing is quadratic, so a changed stretch of more tokens than this is marked as a whole.
const MAX_TOKENS = 300

/** Compares two passages word by word. Neighbours on the same side are joined, so each result is one stretch. */
export function wordChanges(before: string, after: string): Change[] {
  const [a, b] = [tokens(before), tokens(after)]
  const most = Math.min(a.length, b.length)
  let [start, end] = [0, 0]
  while (start < most && a[start] === b[start]) start++
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++
  return joined([
    [0, a.slice(0, start).join('')],
    ...middle(a.slice(start, a.length - end), b.slice(start, b.length - end)),
    [0, a.slice(a.length - end).join('')],
  ])
}

function middle(a: string[], b: string[]): Change[] {
  if (a.length > MAX_TOKENS || b.length > MAX_TOKENS)
    return [
      [-1, a.join('')],
      [1, b.join('')],
    ]
  const all = diffLinesRaw(a, b).map((diff): Change => [diff[0] as Change[0], diff[1]])
  // A space that two rewritten phrases happen to share would break their marks into confetti.
  return all.flatMap((change, index): Change[] =>
    change[0] === 0 && change[1] === ' ' && all[index - 1]?.[0] && all[index + 1]?.[0]
      ? [
          [-1, ' '],
          [1, ' '],
        ]
      : [change],
  )
}

function joined(changes: Change[]): Change[] {
  const result: Change[] = []
  let open: Partial<Record<Change[0], Change>> = {}
  for (const [side, text] of changes) {
    if (!text) continue
    if ((side === 0) !== (open[0] !== undefined)) open = {}
    if (!open[side]) result.push((open[side] = [side, '']))
    open[side][1] += text
  }
  return result
}

/** Words, numbers and single marks. Chinese and Japanese have no spaces, so they go by character. */
function tokens(text: string): string[] {
  return text.match(/(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_]){1,100}|\s+|./gsu) ?? []
}
