// A column under the name of a credential: in Markdown, CSV, HTML, a program's output, or lists of rows.
import { NAME_ENDING, NAME_SUFFIX, valueTest } from '../names.js'
import { type Found, secretsIn, type ValueTest } from '../rules.js'
import { CHOSEN, looksGenerated } from '../words.js'

const HEADING = new RegExp(
  String.raw`(?:${NAME_ENDING})(?:${NAME_SUFFIX})?\\{0,7}["'*]{0,2}(?:  |\s{0,80}(?:[|│┃,;<)\]\t]|\\{1,8}[nrt]|$))`,
  'im',
)
/** A line, a list with no list in it, or a row of HTML. Each may be in JSON text. */
const ROWS = [/(?:(?!\\{1,8}[nr])[^\r\n])+(?:\\{1,8}[nr])*/g, /(?<=\[)[^[\]]+(?=])/g, /<tr\b(?:(?!<\/?tr\b)[^])+/g]
/** A cell in quotes may have several lines. */
const CSV_ROWS = /(?:"[^"]{0,2000}"|[^\r\n]){1,20000}/g
const SQL_ROWS = /(?<=\()(?:'[^']{0,500}'|[^()']){1,2000}(?=\))/g
const DELIMITERS = [/<t[dh]\b[^<>]{0,200}>/, /[|│┃]/, /\t|\\{1,8}t/, /,/, /;/, / {2,}/]
const MAX_HEADING_LENGTH = 2000

/** The tests for the columns under these headings, if any is a credential. A cell may be a remark too. */
export function columnTests(headings: unknown[]): (ValueTest | undefined)[] | undefined {
  const names = headings.map((heading) => (typeof heading === 'string' ? heading : ''))
  const tests = names.map((name) => (/^[\w -]+$|^[a-z_.-]+$/.test(name) ? valueTest(name) : undefined))
  if (!tests.some(Boolean) || names.some(looksGenerated)) return undefined
  // A list of words in a program has lines that look like rows too.
  const isSure = (at: number): boolean => /^password$/i.test(names[at]!) && !names.includes('')
  const counts = (cell: string, at: number): boolean => looksGenerated(cell) || (isSure(at) && CHOSEN.test(cell))
  return tests.map((test, at) => test && ((cell) => (counts(cell, at) ? test(cell) : undefined)))
}

export function findInTables(text: string): Found[] {
  if (!HEADING.test(text)) return []
  const layouts = [
    ROWS,
    /insert into/i.test(text) ? SQL_ROWS : [],
    /^[\w .-]+(?:,[\w .-]+)+\r?\n[^]*"/.test(text) ? CSV_ROWS : [],
  ]
  return layouts.flat().flatMap((rows) => {
    const found: Found[] = []
    let table: Table | undefined
    for (const { 0: row, index } of text.matchAll(rows)) {
      const cells = table ? cellsOf(row, table.cell) : []
      // The last cell of a row may be empty.
      const fits = [cells.length, /^\S.*[,;\t]$/.test(row) && cells.length + 1].includes(table?.tests.length ?? -1)
      for (const [column, { value, at }] of fits ? cells.entries() : []) {
        const test = table!.tests[column]
        if (test) found.push(...secretsIn(value, test, index + at))
      }
      // A rule may stand under the heading.
      if (!fits && /[A-Za-z\d]{2}/.test(row)) table = tableUnder(row)
    }
    return found
  })
}

interface Table {
  cell: RegExp
  tests: (ValueTest | undefined)[]
}

/** A cell in quotes may hold the delimiter. */
const CELLS = DELIMITERS.map(
  ({ source }) =>
    new RegExp(
      String.raw`(\s*(?:\\{0,7}"[^"]*"|'[^']*')\s*(?=$|${source}|\\)|(?:(?!${source})[^])*)(?:${source}|$)`,
      'g',
    ),
)

function tableUnder(row: string): Table | undefined {
  if (row.length > MAX_HEADING_LENGTH || !HEADING.test(row)) return undefined
  for (const cell of CELLS) {
    const headings = cellsOf(row, cell).map(({ value }) => value)
    const tests = columnTests(headings)
    // One indented word, such as Python's `pass`, heads no table.
    if (tests && headings.length > 1 && (headings.filter(Boolean).length > 1 || /[|│┃<].*[|│┃<]/.test(row)))
      return { cell, tests }
  }
  return undefined
}

/** Without the spaces, quotes and marks around each, and the start or the end of any JSON that the table is in. */
function cellsOf(row: string, cell: RegExp): { value: string; at: number }[] {
  const cells = [...row.replace(/(?<! ) +(?=\\|$)(?:\\{1,8}[nr])*$/, '').matchAll(cell)].filter(([all]) => all)
  return cells.map(({ 1: raw = '', index }) => {
    const { length } = /^(?:\s|\\{1,8}n)*(?:\{\\*".*:)?(?:\\{0,7}["'`]|\*\*(?=.*\*\*)|<(?:code|b|strong)>)?/.exec(
      raw,
    )![0]
    const value = /^[^\s"'`\\]*(?: [^\s"'`\\]+)*/.exec(raw.slice(length))![0]
    return { value: value.replace(/<\/[a-z]+>.*|\*\*$/, ''), at: index + length }
  })
}
