// oxlint-disable-next-line no-control-regex
const HIDDEN = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Spells out control characters and direction overrides, which would hide or reorder what the reader sees. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** Renders items in order until `budget` characters are used. The caller says how many are `left` out. */
export function within<T, Shown extends { length: number }>(
  items: readonly T[],
  budget: number,
  render: (item: T, index: number) => Shown,
): { shown: Shown[]; left: number } {
  const shown: Shown[] = []
  for (const item of items) {
    if (budget <= 0) break
    const rendered = render(item, shown.length)
    budget -= rendered.length
    shown.push(rendered)
  }
  return { shown, left: items.length - shown.length }
}
