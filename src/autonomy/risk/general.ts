import type { Args, Operand } from './args.js'
import { canBeRisky, services } from './known.js'
import { CLASSES } from './paths.js'
import { type Found, higher, type Nested, type Risk } from './risk.js'
import { judgeQuery, judgeSql, sqlClients } from './statements.js'
import { REGULAR_SERVICES } from './tables/cloud.js'
import { SCRIPT_RUNNERS, TASK_RUNNERS } from './tables/packages.js'
import {
  CHANGING_FLAG,
  DESTROYING_FLAG,
  FORCING_FLAG,
  SHARED_FLAG,
  SHARED_PROGRAM,
  WRITING_FLAG,
} from './tables/verbs.js'
import { isCalmVerb, judgeTerms, type Term } from './verbs.js'
import { wordSet } from './words.js'

export const NO_SIGN: Risk = { tier: 'advisory', rule: 'is unknown, with no sign of risk', unknown: true }
const NOT_A_READ: Risk = { tier: 'confirm', rule: 'is not one of the operations that only read' }
const NO_CHANGE: Risk = { tier: 'advisory', rule: 'only reads, or works locally' }

const SENTENCE_WORD = /^(?:the|an|and|then|all|every|me|my|our|this|these|of|to|from)$/i
// As in `arangorestore`.
const JOINED_VERB = /(?<=[a-z]{3})(?:restore|deploy|destroy|delete|purge|wipe|publish)$/

const regularServices = wordSet(REGULAR_SERVICES)
const scriptRunners = wordSet(SCRIPT_RUNNERS)
const taskRunners = wordSet(TASK_RUNNERS)

/** Judges a command that no row matches, by its verbs and flags. */
export function judgeGenerally(args: Args): Found {
  const { program, words, operands } = args
  const terms = operands.flatMap((operand) => termOf(args, operand))
  if (taskRunners().has(program)) {
    const verdicts = terms.map(({ text }) => judgeTerms([{ text }], CLASSES.production!(text.toLowerCase())))
    const risk = verdicts.reduce<Risk | undefined>((top, verdict) => higher(top, verdict.risk), undefined)
    return { risk: risk ?? (verdicts.length === 0 || verdicts.some(({ calm }) => calm) ? NO_CHANGE : NO_SIGN) }
  }

  const isService = services().has(program)
  const isRunner = scriptRunners().has(program)
  const inner = findInner(args, isService)
  // A runner hands over to the program entirely, so that `yarn prisma migrate dev` is prisma's to judge.
  if (isRunner && inner) return { risk: NO_CHANGE, nested: [inner] }
  const name = words[0]!.value.replace(/^.*\//s, '').replace(/\.\w{1,4}$/, '')
  if (/[._](?:test|spec)$/.test(name)) return { risk: NO_SIGN }
  const isToolName = words.length === 1 && name === words[0]!.value && /_|[a-z][A-Z]/.test(name)
  if (!isService && !isRunner)
    terms.unshift({ text: toolOf(name).replace(JOINED_VERB, '-$&'), weak: !/^[a-zA-Z]+$/.test(name) })
  else terms.unshift({ text: 'it' }, { text: isService ? 'service' : 'it' })

  const { risk: byVerb, calm } = judgeTerms(terms, isService || isToolName || looksShared(args))
  let risk = higher(byVerb, judgeFlags(args, calm || isRunner, isService))
  if (!isCalmVerb(program)) risk = higher(risk, judgeQuery(args))
  if (!calm && operands.length > 2 && regularServices().has(program)) risk ??= NOT_A_READ
  // A bare statement, such as `DROP DATABASE prod`. `create` and `update` start too many sentences to go by alone.
  if (/^(?:drop|alter|insert|update|create)$/.test(program))
    risk = higher(risk, judgeSql(words.map(({ text }) => text).join(' ')))
  return { risk: risk ?? (isService || (isRunner && calm) ? NO_CHANGE : NO_SIGN), nested: inner && [inner] }
}

/** A sentence can start with the name of a program that we know: `find and delete the old records`. */
export function judgeSentence({ program, words, flags }: Args): Risk | undefined {
  if (words.length < 3 || flags.size > 0 || /^(?:echo|printf|grep|rg|man)$/.test(program)) return undefined
  if (!words.some(({ text }) => SENTENCE_WORD.test(text))) return undefined
  const terms = [{ text: program }, ...words.slice(1).filter(({ text }) => /^[a-zA-Z]+[,.:!?]?$/.test(text))]
  return judgeTerms(
    terms,
    terms.some(({ text }) => CLASSES.production!(text.toLowerCase())),
  ).risk
}

/** The tool's own name in `mcp__server__tool`. */
export function toolOf(name: string): string {
  const server = name.startsWith('mcp__') ? name.indexOf('__', 5) : -1
  return server < 0 ? name : name.slice(server + 2)
}

/** Paths, URLs, quoted sentences and settings hold no verb of the command's. */
function termOf({ words }: Args, { index, loose }: Operand): Term[] {
  const text = words[index]!.value
  return /^:?[a-zA-Z][\w:-]*[,.:!?]?$/.test(text) ? [{ text, weak: loose }] : []
}

function looksShared({ program, words, flags }: Args): boolean {
  if (SHARED_PROGRAM.test(program) || [...flags.keys()].some((flag) => SHARED_FLAG.test(flag))) return true
  return words.some(({ value }) => CLASSES.production!(value.toLowerCase()))
}

function judgeFlags({ flags, operands }: Args, calm: boolean, isService: boolean): Risk | undefined {
  if (operands.some(({ value, loose }) => !loose && isCalmVerb(value))) return undefined
  let risk: Risk | undefined
  for (const [flag, values] of flags) {
    if (flag[1] !== '-' || values.every((value) => value === 'false')) continue
    if (DESTROYING_FLAG.test(flag)) risk = higher(risk, { tier: 'verify', rule: `${flag} destroys data` })
    else if (CHANGING_FLAG.test(flag) || (isService && !calm && WRITING_FLAG.test(flag)))
      risk ??= { tier: 'confirm', rule: `${flag} changes shared or live state` }
    else if (!calm && !isService && FORCING_FLAG.test(flag))
      risk ??= { tier: 'confirm', rule: `${flag} skips a safeguard` }
  }
  return risk
}

/** A command inside this one: after `--`, or a program that we know, as in `retry 3 git push`. */
function findInner({ program, words, operands, flags }: Args, isService: boolean): Nested | undefined {
  if (isCalmVerb(program)) return undefined
  let start = flags.has('--') && !scriptRunners().has(program) ? words.findIndex(({ value }) => value === '--') + 1 : 0
  let runs = !isService
  for (const { value, index, loose } of operands) {
    if (start > 0 || (!loose && isCalmVerb(value))) break
    if (runs && (canBeRisky(value) || sqlClients().has(value) || /^(?:ba|z)?sh$/.test(value))) start = index
    runs ||= value === 'run' || value === 'exec'
  }
  return start > 0 && start < words.length ? { words: words.slice(start), guess: true } : undefined
}
