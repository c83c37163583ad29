// Anything but common printable characters may mean something to YAML.
const UNUSUAL = /[^\n\x20-\x7E\u00A1-\u2027\u2030-\uD7FF]/
const ENTRY = /^([a-z][\w-]{0,99}): (?:'(.*)'|"([^"\\]*)"|([A-Za-z0-9].*))$/

/**
 * Reads front matter that is only one-line `key: text` entries, as most is. Undefined for anything else, which is left
 * to the YAML parser: that takes more than half the time of loading a folder.
 */
export function readFlat(source: string): Record<string, string> | undefined {
  if (UNUSUAL.test(source)) return undefined
  const fields: Record<string, string> = {}
  for (const line of source.split('\n')) {
    if (!line) continue
    const [, key, single, double, plain] = ENTRY.exec(line) ?? []
    if (!key || key === 'null' || key in fields) return undefined
    if (single?.replaceAll("''", '').includes("'") || (plain && /: | #|[: ]$|^null$/i.test(plain))) return undefined
    fields[key] = single?.replaceAll("''", "'") ?? double ?? plain!
  }
  return fields
}
