import type { SimpleCommand } from '../shell/index.js'
import { programOf } from './args.js'

/** What a command reads on its standard input. */
export interface Input {
  /** The text that the line itself spells out. */
  texts: string[]
  /** Set when some of it comes from a file or a program. */
  hidden: boolean
}

const MAX_HOPS = 8

/** Follows heredocs, `echo` and `cat` back to the text that a command is fed. */
export function readInput(command: SimpleCommand, hops = 0, input: Input = { texts: [], hidden: false }): Input {
  const redirect = command.redirects.findLast(({ text }) => /^0?</.test(text))
  if (redirect?.body !== undefined) input.texts.push(redirect.body)
  else if (redirect) input.hidden ||= redirect.target !== '/dev/null'
  if (redirect) return input
  const sources = command.input ?? []
  if (hops > MAX_HOPS || sources.length > MAX_HOPS ** (hops === 0 ? 2 : 0))
    return { ...input, hidden: (input.hidden = true) }
  for (const source of sources) {
    const [name = 'cat', ...rest] = source.words.map(({ value }) => value)
    const program = programOf(name)
    if (program === 'echo' || program === 'printf') input.texts.push(...printed(program, rest))
    else if (program === 'tee' || (program === 'cat' && rest.every((word) => word === '-')))
      readInput(source, hops + 1, input)
    else input.hidden = true
  }
  return input
}

function printed(program: string, words: string[]): string[] {
  const texts = words
    .filter((word, index) => index > 1 || !/^-[neE]+$/.test(word))
    .map((word) => word.replaceAll('\\n', '\n'))
  if (program === 'echo') return [texts.join(' ')]
  const [format = '', ...values] = texts
  return [format.replace(/%[sbdq]/g, () => values.shift() ?? ''), ...values]
}
