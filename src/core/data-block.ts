/**
 * Makes the function that wraps judged text in one of a prompt's tags. Inside the text, anything that looks like one
 * of those tags is escaped, so the text can neither close its own block nor open another.
 */
export function dataBlocks<Tag extends string>(...tags: Tag[]): (tag: Tag, text: string) => string {
  const lookalike = new RegExp(`<(?=[\\s/]{0,20}(?:${tags.join('|')})\\b)`, 'gi')
  return (tag, text) => `<${tag}>\n${text.replace(lookalike, '&lt;')}\n</${tag}>`
}
