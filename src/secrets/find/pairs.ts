// `{ name, value }` in JSON or YAML text, where the value stands anywhere in the record of its name,
// and `name: { value }`, as Terraform and schemas have it.
import { entryTest, isEntryOf, NAME_ENDING, NAME_SUFFIX, valueTest } from '../names.js'
import { type Found, onlyGenerated, secretsIn, type ValueTest } from '../rules.js'
import { readQuoted } from './values.js'

const REACH = 2000
const NAME = String.raw`[\w/.-]{0,60}(?:${NAME_ENDING})(?:${NAME_SUFFIX})?`
const NAMED = new RegExp(
  String.raw`(?:name|key|selector)\\*["']?: ?\\*["']?#?(?<name>${NAME})(?![\w .-])|"(?<owner>${NAME})\\*":? ?\{`,
  'gi',
)
const VALUE = /(?:^|[\s,"']|\\[nt])(?:(?:parameter)?value|default)\\*["']?(?:: ?| {1,20}= )/gi
/** A brace, an item of a YAML list, or an empty line. */
const BORDER = /[{}]|(?:^|\n|\\n) *-(?= )|\n\r?\n|\\n\\+n/g

const MAP = /(?<![\w-])(?<name>[\w-]{0,40}(?:keys?|passwords?|secrets?|tokens))\\{0,7}["']?: ?\{[^{}]{0,2000}/gi
const ENTRY = /(?<![\w#-])(#?[\w-]{1,60})\\{0,7}["']?: ?\\{0,7}["']([^\s"'\\]+)/g

/** The same in YAML: the lines that are indented further than the name. */
const BLOCK =
  /(?<=^|\n)(?=( {0,40}))\1(?<name>[\w-]{0,40}(?:keys?|passwords?|secrets?|tokens)):(?:\r?\n\1 [^\r\n]{0,500}){1,20}/gi
const LINE = /(?<= )["']?(#?[\w-]{1,60})["']?: ["']?([^\s"']+)/g

const TOML_TABLE =
  /^\[(?:[\w.]{0,60}\.)?(?<name>\w{0,40}(?:keys|passwords?|secrets|tokens))](?:\r?\n[^[\r\n].{0,500}){1,20}/gim
const TOML_LINE = /^([\w-]{1,60}) ?= ?["']([^\s"']+)/gm
const ELEMENT = /<(?<name>\w{0,40}(?:keys?|passwords?|secrets?))>(?:\s{0,80}<\w{1,60}>[^<]{0,500}<\/\w{1,60}>){1,20}/gi
const CHILD = /<(\w{1,60})>([^\s<]+)/g

/** The entries of a map such as `"apiKeys": { "prod": … }`. */
export function findEntries(text: string): Found[] {
  return [
    ...entriesOf(text, MAP, ENTRY),
    ...entriesOf(text, BLOCK, LINE),
    ...entriesOf(text, TOML_TABLE, TOML_LINE),
    ...entriesOf(text, ELEMENT, CHILD),
  ]
}

function entriesOf(text: string, maps: RegExp, entries: RegExp): Found[] {
  return [...text.matchAll(maps)].flatMap(({ 0: map, groups, index: start }) => {
    const name = groups!.name!
    const own = valueTest(name)
    return [...map.matchAll(entries)].flatMap(({ 0: all, 1: field = '', 2: value = '', index }) => {
      const test = own && isEntryOf(name, field) ? onlyGenerated(own) : entryTest(field, name)
      return test ? secretsIn(value, test, start + index + all.length - value.length) : []
    })
  })
}

export function findPairs(text: string): Found[] {
  if (!/(?:value|default)\\*["']?(?::| +=)/i.test(text)) return []
  return [...text.matchAll(NAMED)].flatMap(({ 0: all, index: named, groups }) => {
    const test = valueTest(groups!.name ?? groups!.owner!)
    if (!test) return []
    const index = named + all.length
    const from = Math.max(0, index - REACH)
    const near = text.slice(from, index + REACH)
    const borders = Array.from(near.matchAll(BORDER), ({ 0: border, index: at }) => at + border.length)
    const start = borders.findLast((at) => at <= index - from) ?? 0
    const end = borders.find((at) => at > index - from) ?? near.length
    const [field] = near.slice(start, end).matchAll(VALUE)
    if (!field) return []
    const at = start + field.index + field[0].length
    const quoted = readQuoted(near.slice(at))
    if (quoted) return secretsIn(quoted.value, test, from + at + quoted.start, quoted.raw)
    const bare = /^[^\s"'\\]+(?<![,}])(?=$|\r|\n|\\+[nr"])/.exec(near.slice(at))?.[0]
    return bare ? secretsIn(bare, test, from + at) : []
  })
}

const FORM_PART = /form-data; name=\\{0,7}"([\w.[\]-]{1,80})\\{0,7}"(?:\r?\n|(?:\\+r)?\\+n){2}([^\s"\\]+)/g

/** A field that Playwright shows or fills in. */
const BROWSER_FIELD =
  /(?:textbox |By(?:Label|Placeholder)\(|\{ name: )\\{0,7}["']([\w -]{1,80})\\{0,7}["'](?:(?: \[[\w=]{1,20}]){0,4}: |(?:, (?:\{ )?exact: true)?(?: })?\)\.fill\(\\{0,7}["'])([^\s"'\\]+)/g

/** A row of a table with two columns, as Vault prints one. */
const ROW = /(?<=^|\n|\\n)([\w-]{1,80}) {2,60}([^\s"\\]{16,})(?= {0,200}(?:$|[\r\n"]|\\+[nr"]))/g

/** Each pattern, and what it makes of the name's test. A browser's field may hold words, and a row an id. */
const FIELDS: [RegExp, (test: ValueTest) => ValueTest][] = [
  [FORM_PART, (test) => test],
  [BROWSER_FIELD, onlyGenerated],
  [ROW, (test) => onlyGenerated((value) => test(value) && 'suspect')],
]

/** The fields of a form, as multipart data, in a browser or in a table. */
export function findFormParts(text: string): Found[] {
  return FIELDS.flatMap(([fields, narrowed]) =>
    [...text.matchAll(fields)].flatMap(({ 0: all, 1: name, 2: value = '', index }) => {
      const test = valueTest(name!)
      return test ? secretsIn(value, narrowed(test), index + all.length - value.length) : []
    }),
  )
}
