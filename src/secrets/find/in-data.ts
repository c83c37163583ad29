// Which name a value in an object or a list goes by.
import type { Json } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import { followsName, isEntryOf, valueTest } from '../names.js'
import { type Found, ifLong, onlyGenerated, secretsIn, type ValueTest } from '../rules.js'
import { findInArgument } from './passwords.js'
import { columnTests } from './tables.js'
import { isWords } from '../words.js'

export interface Place {
  /** The nearest field that the value is in. */
  field: string
  /** Set if the value goes by the name of a credential. */
  test?: ValueTest
  inList?: boolean
  /** For the arguments of a program, the command line before them. */
  lead?: string
  /** For the rows of a table, the test for each column. */
  columns?: (ValueTest | undefined)[]
}

const testOf = (name: unknown, parent: string): ValueTest | undefined =>
  typeof name === 'string' ? valueTest(name, parent) : undefined

/** The private parts of a JSON Web Key, as RFC 7518 names them. */
const PRIVATE_PART = /^(?:[dpqk]|d[pq]|qi)$/

/** Makes the function that gives the place of each child, by its key or its index. */
export function placesIn(json: Json[] | Record<string, Json>, place: Place): (key: string) => Place {
  if (Array.isArray(json)) return placesInList(json, place)
  const columns = columnsOf(json.columns ?? json.fields ?? json.headers)
  const parent = 'httpOnly' in json || 'sameSite' in json ? 'cookies' : place.field
  // The fields of `apiKeys` are keys, and OpenTelemetry and a `Buffer` wrap their value.
  const inherited = (key: string): ValueTest | undefined => {
    if (!place.test || /^(?:stringValue|arrayValue|utf8)$/.test(key) || place.field === 'arrayValue') return place.test
    return isEntryOf(place.field, key) ? onlyGenerated(place.test) : undefined
  }
  const testFor = (key: string): ValueTest | undefined =>
    'kty' in json && PRIVATE_PART.test(key)
      ? ifLong
      : (testOf(nameOf(json, key, parent), parent) ?? inherited(key) ?? besideTest(json, key))
  const program = json.command ?? json.cmd ?? json.program
  const lead = typeof program === 'string' ? `${program.slice(-100)} ` : undefined
  return (key) => ({ field: key, test: testFor(key), columns, lead: key.startsWith('arg') ? lead : undefined })
}

/** The name of a `value` or a `default` stands beside it, or above it. */
function nameOf(record: Record<string, Json>, key: string, parent: string): Json {
  // A step of a browser.
  const element = /^(?:value|text)$/.test(key) && (record.selector ?? record.element)
  if (typeof element === 'string' && /password(?:\W*$| (?:field|input|textbox))/i.test(element)) return 'password'
  if (!/^(?:(?:Parameter|new|old)?[Vv]alue|[Dd]efault)$/.test(key)) return key
  return (
    record.name ??
    record.key ??
    record.Name ??
    record.Key ??
    record.ParameterKey ??
    record.OptionName ??
    record.field ??
    record.id ??
    record.path ??
    parent
  )
}

/** For a value whose name only may be a credential's, so that words stay. */
function besideTest(record: Record<string, Json>, key: string): ValueTest | undefined {
  const test = testOf(nameBeside(record, key), '')
  return test && onlyGenerated(test)
}

function nameBeside(record: Record<string, Json>, key: string): Json | undefined {
  // A validator repeats what it refused.
  if (key === 'input') return [record.loc ?? record.path].flat().at(-1)
  // Netlify's variables, and AWS's parameters.
  if (key === 'values') return record.key
  if (key === 'Value')
    return record.Type === 'SecureString' && /^[^:]{16,}$/.test(record.Value as string) ? 'secret' : undefined
  // A step of a browser.
  return key === 'value' && typeof record.selector === 'string' ? record.selector.replace(/^#/, '') : undefined
}

function columnsOf(headings: Json | undefined): Place['columns'] {
  return Array.isArray(headings) ? columnTests(headings.map((one) => (isRecord(one) ? one.name : one))) : undefined
}

function placesInList(list: Json[], { field, test, inList, columns, lead = '' }: Place): (key: string) => Place {
  // Headers and variables come as `[name, value]`. Two words on their own are names, as in `['password', 'email']`.
  const isPair = list.length === 2 && !test && (inList || typeof list[1] !== 'string' || !isWords(list[1]))
  const ofRows = Array.isArray(list[0]) ? (columns ?? columnsOf(list[0])) : undefined
  const [begin, end] = linesOfKey(list)
  return (key) => {
    const at = Number(key)
    const named =
      at > 0 &&
      (isPair || (field === 'rawHeaders' && at % 2 === 1) || followsName(list[at - 1], list[at])) &&
      testOf(list[at - 1], field)
    const byPlace = at > begin && at < end ? (): 'secret' => 'secret' : inList && columns?.[at]
    const line = isFlag(list[at]) || isFlag(list[at - 1]) ? lead + wordsBefore(list, at) : undefined
    return { field, test: named || byPlace || test, inList: true, columns: ofRows, lead: line }
  }
}

const isFlag = (item: Json | undefined): boolean => typeof item === 'string' && /^--?[A-Za-z]/.test(item)

const MAX_ARGUMENTS = 20

function wordsBefore(list: Json[], at: number): string {
  const words = list.slice(Math.max(0, at - MAX_ARGUMENTS), at)
  return words.map((word) => (typeof word === 'string' ? `${word.slice(-100)} ` : '')).join('')
}

/** The secrets that a text's place gives away. */
export function secretsAt(text: string, { test, lead }: Place): Found[] {
  return [...(test ? secretsIn(text, test) : []), ...(lead ? findInArgument(text, lead) : [])]
}

const LINE_OF_KEY = /^(?:[\w+/=]*|(?:Proc-Type|DEK-Info): \S+)\s*$/

/** Where the first and the last line of a private key stand, in a list that has it line by line. */
function linesOfKey(lines: Json[]): [begin: number, end: number] {
  const begin = lines.findIndex((line) => typeof line === 'string' && /^-+BEGIN .{0,20}PRIVATE KEY-+\s*$/.test(line))
  if (begin < 0) return [0, 0]
  const end = lines.findIndex((line, at) => at > begin && (typeof line !== 'string' || !LINE_OF_KEY.test(line)))
  return [begin, end < 0 ? lines.length : end]
}
