// The net under the other rules: random text that follows the name of a credential in one clause, whatever the syntax.
import { isRemark } from '../ordinary.js'
import { type Found, UNGUESSABLE_LENGTH } from '../rules.js'
import { isScrambled, looksGenerated } from '../words.js'
import { freeOf } from './plain-text.js'

const NAME =
  /(?:pass(?:word|wd|phrase)|secret|credentials|(?:api|access|secret|private)[ _-]?key|(?:access|refresh|auth|api)[ _-]?token)(?![\w-])/gi
const REACH = 300
const MAX_GAP = 60
/** The end of a line, a sentence or a field. */
const CLAUSE_END =
  /[\r\n]|\\{1,8}[nr]|[.;!?] |, (?!\\{0,7}["'])|[,&; ]\\{0,7}["']?[A-Za-z_][\w-]*\\{0,7}["']?(?::(?! ?:)|=)(?<! (?:is|to|value):)/
/** In quotes, right after the name, or after a sign or a word that introduces a value. */
const CANDIDATE =
  /(?<=[\s(,=:>[]\\{0,7}["'`])[^\s"'`\\]+(?=\\{0,7}["'`])|(?<=(?:[:=>→/]|\b(?:is|was|to|now|as|be)) |^[ \t]{1,40})[^\s"'`\\]*[^\s"'`\\.,;)]/g
/** A link, a header, a number, a path, or an id with its kind in front. */
const OTHER = /^(?:https?:|[Xx]-|0x\w{1,18}$|[~.]*\/|[a-z]{2,8}_[A-Za-z\d]+$)/
/** Before a value that has another name, or that the rule for assignments has already left alone. */
const NOT_OURS = /\b(?:id|commit|ticket|version|arn)\b|^[\\"']* ?[:=] ?[\\"']*$|^::/i

/** `found` is what the other rules have found. */
export function findNearby(text: string, found: Found[]): Found[] {
  if (text.search(NAME) < 0) return []
  const isFree = freeOf(text, found)
  return [...text.matchAll(NAME)].flatMap(({ 0: name, index }) => {
    const from = index + name.length
    const rest = text.slice(from, from + REACH)
    const end = Math.min(MAX_GAP, (rest.search(CLAUSE_END) + 1 || Infinity) - 1)
    return [...rest.matchAll(CANDIDATE)].flatMap(({ 0: value, index: at }): Found[] => {
      const start = from + at
      const isLong = value.length >= UNGUESSABLE_LENGTH
      const isRandom = isLong ? looksGenerated(value) : value.length >= 10 && isScrambled(value)
      if (at > end || !isRandom || isRemark(value) || OTHER.test(value) || NOT_OURS.test(rest.slice(0, at))) return []
      if (!isFree({ start, end: start + value.length })) return []
      // It may be an id, so it keeps a hash, unless that would let someone test guesses.
      return [{ start, end: start + value.length, value, secrecy: isLong ? 'suspect' : 'secret' }]
    })
  })
}
