// The ways in which a value is escaped where it stands in a longer text.

const ENTITIES = new Map(Object.entries({ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' }))

const inJson = (value: string): string => JSON.stringify(value).slice(1, -1)

const inHtml = (value: string): string => value.replace(/[&<>"']/g, (sign) => `&${ENTITIES.get(sign)};`)

const backslashed = (signs: RegExp) => (value: string) => value.replace(signs, '\\$&')

/** In a command, a query or a Compose file, each of which a tool call may hold as JSON. */
const IN_PROGRAMS = {
  doubleQuoted: backslashed(/[$`"\\]/g),
  interactive: backslashed(/[$`"\\!]/g),
  unquoted: backslashed(/[^\w@%+=:,./-]/g),
  singleQuoted: (value: string) => value.replaceAll("'", "'\\''"),
  sql: (value: string) => value.replaceAll("'", "''"),
  compose: (value: string) => value.replaceAll('$', () => '$$'),
}

/** How a value may be written in a longer text. Pins hold these names. */
export const SPELLINGS = {
  plain: (value: string) => value,
  json: inJson,
  jsonTwice: (value: string) => inJson(inJson(value)),
  jsonThrice: (value: string) => inJson(inJson(inJson(value))),
  // As Python writes JSON.
  ascii: (value: string) =>
    inJson(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  url: (value: string) => encodeURIComponent(value.toWellFormed()),
  form: (value: string) => new URLSearchParams({ '': value }).toString().slice(1),
  html: inHtml,
  htmlByNumber: (value: string) => inHtml(value).replaceAll('&apos;', '&#39;'),
  lowerCase: (value: string) => value.toLowerCase(),
  ...IN_PROGRAMS,
  markdown: backslashed(/[_*]/g),
  ...Object.fromEntries(
    Object.entries(IN_PROGRAMS).map(([name, spell]) => [`${name}Json`, (value: string) => inJson(spell(value))]),
  ),
}

export type Spelling = keyof typeof SPELLINGS

/** Whether text is an object or a list in JSON, judging by its start. */
export const isJsonText = (text: string): boolean => /^\s*[[{]\s*["{]/.test(text)

/** What a stretch of a JSON string stands for. */
export function fromJson(raw: string): string {
  return raw.replace(/\\(?:["\\/nrt]|u[\da-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string)
}

export function fromUrl(raw: string): string {
  return raw.replace(/(?:%[\dA-F]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())
}

export function fromXml(raw: string): string {
  return raw
    .replace(/&#(\d{2,3}|x[\dA-Fa-f]{2});/g, (_, code) => String.fromCharCode(Number(`0${code}`)))
    .replace(/&(\w+);/g, (all, name) => [...ENTITIES].find(([, entity]) => entity === name)?.[0] ?? all)
}

/** Programs differ in which signs they escape, so this lets each sign be written in any way, and each line be indented. */
export function anySpelling(value: string): RegExp {
  return new RegExp(value.replace(/\r?\n[ \t]*|[^A-Za-z\d]/gu, anyEscape), 'g')
}

function anyEscape(sign: string, at: number, value: string): string {
  if (/^\r?\n/.test(sign)) return String.raw`(?:\r?\n|(?:\\{1,16}r)?\\{1,16}n|(?:%0D)?%0A)[ \t]*`
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)
  const point = sign.codePointAt(0)!
  const asItIs = RegExp.escape(sign)
  // At the end of the value, the next quote may be the one that closes it.
  const doubled = { "'": String.raw`'\\{1,16}''|'\\{0,15}"'\\{0,15}"'|''`, $: String.raw`\$\$` }[sign]
  const ways = [
    doubled && (at < value.length - 1 || sign === '$') ? doubled : [],
    sign
      .split('')
      .map((unit) => `\\\\{1,16}u${hex(unit.charCodeAt(0), 4)}`)
      .join(''),
    Array.from(Buffer.from(sign), (byte) => `%${hex(byte, 2)}`).join(''),
    `&(?:${ENTITIES.get(sign) ?? '#'}|#0?${point}|#x${hex(point, 2)});`,
    // A backslash before the value may belong to something else, unless it starts a word.
    sign === '\\'
      ? String.raw`\\{16}|\\{8}|\\{4}|\\{1,2}`
      : at > 0 || sign === '"'
        ? `\\\\{0,15}${asItIs}`
        : `(?:(?<=[\\s=])\\\\{1,2})?${asItIs}`,
    { ' ': '\\+', '\t': '\\\\{1,16}t' }[sign] ?? [],
  ]
  return `(?:${ways.flat().join('|')})`
}
