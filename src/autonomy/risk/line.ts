import { parseShell, type SimpleCommand } from '../shell/index.js'
import { judgeCommands, judgeWords, type Reading, UNREAD } from './judge.js'
import { CLASSES } from './paths.js'
import { higher, type Risk } from './risk.js'
import { judgeSql } from './statements.js'
import { judgeTerms } from './verbs.js'
import { literal, splitWords } from './words.js'

const SHELL_SYNTAX = /[;&|<>$`\n]/
const SENTENCE_WORD = /^(?:the|an|and|then|all|every|me|my|our|this|these|of|to|from)$/i
const FORK_BOMB = /(?<![\w:])([\w:]{1,20})\(\) ?\{ ?\1 ?\| ?\1 ?&/

/** Reads a shell line, a tool's name or a sentence into `reading`. */
export function readLine(line: string, reading: Reading): void {
  const scope = { reading, depth: 0 }
  const { commands, problem } = parseShell(line)
  const plain = (!problem || problem === 'unparseable') && !SHELL_SYNTAX.test(line)
  reading.texts.push(line)

  const byWords = (): Risk => {
    const words = splitWords(line.replace(/(?<=\w)['’](?:s|ll|m|re|ve|d)\b|["'()]/g, ' ')).map(literal)
    const risk = judgeWords(words, { text: line, words, assignments: [], redirects: [] }, scope)
    return higher(risk, judgeSentence(words))
  }
  if (plain && problem) {
    reading.parts.push({ text: line, risk: byWords() })
    return
  }

  const parts = judgeCommands(commands, scope)
  const [first] = parts
  if (plain && first) {
    // Two apostrophes make a shell quote, which would hide the words between them.
    const hides = first.risk.unknown === true && /\w'\w/.test(line)
    first.risk = higher(first.risk, hides ? byWords() : judgeSentence(first.command!.words))
  }
  if (first && FORK_BOMB.test(line)) first.risk = higher(first.risk, { tier: 'verify', rule: 'is a fork bomb' })
  for (const part of parts) reading.parts.push(part)
  if (!problem) return
  const risk = higher(UNREAD[problem], problem === 'unparseable' ? judgeSql(line) : undefined)
  reading.parts.push({ text: line, risk, unread: true })
}

/** A sentence can start with a program's name: `find and delete the old records`. */
function judgeSentence(words: SimpleCommand['words']): Risk | undefined {
  if (words.length < 3 || /^(?:echo|printf|grep|rg|man)$/.test(words[0]!.value)) return undefined
  if (!words.some(({ text }) => SENTENCE_WORD.test(text)) || words.some(({ text }) => /^[-"']/.test(text)))
    return undefined
  const terms = words.filter(({ text }) => /^[a-zA-Z]+[,.:!?]?$/.test(text))
  return judgeTerms(
    terms,
    terms.some(({ text }) => CLASSES.production!(text.toLowerCase())),
  ).risk
}
