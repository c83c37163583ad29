import { findKeys } from '../../secrets/find/formats.js'
import { CLASSES } from './paths.js'
import { higher, type Risk } from './risk.js'
import { READS_SECRET, SENDS_SECRET } from './secrets.js'
import { CHANGES_GUARD, LIFTS_CHECKS } from './tables/agents.js'
import { splitName } from './words.js'
import { judgeWrite, patchedPaths } from './writes.js'

/** The file tools of coding agents, which are judged by the path that they write to. */
export const EDITOR =
  /^(?:write|(?:multi_?|notebook_?)?edit|replace|apply_(?:patch|diff)|search_(?:and_)?replace|str_replace\w*|text_editor)$/i

const PATH_KEY =
  /(?:path|file|filename|dir|directory)s?$|^(?:dest(?:ination)?|source|src|target|ur[il]|attachments?|glob|include)$/
const WRITES = /^(?:write|edit|editor|create|append|insert|replace|move|rename|copy|save|patch|update|delete|remove)$/
const NAMES_ONLY = /^(?:glob|ls|list|tree|stat|info|exists|find)$/

/** The files that one argument of a call names, each with what the tool risks on it. */
export function judgeFiles(tool: string, key: string, text: string, views: boolean): [string, Risk | undefined][] {
  if (/patch|diff/i.test(tool) && text.includes('\n')) {
    return patchedPaths(text).map((path) => [path, judgeWrite(path, 'append')])
  }
  if (/^(?:content|newstr|filetext|codeedit|newtext)/.test(key)) {
    const [setting] = LIFTS_CHECKS.exec(text) ?? []
    return setting ? [[setting, { tier: 'verify', rule: CHANGES_GUARD }]] : []
  }
  if (/^ur[il]$/.test(key) && findKeys(text).length > 0) return [['', SENDS_SECRET]]
  if (!PATH_KEY.test(key) || text.length > 4096) return []
  const words = splitName(tool)
  const writes = !views && (EDITOR.test(tool) || words.some((word) => WRITES.test(word)))
  const isSource = /^(?:source|src|attachment)/.test(key)
  const changes = writes && (!isSource || /move|rename/i.test(tool))
  const shows = writes ? isSource : words.includes('read') || !words.some((word) => NAMES_ONLY.test(word))
  const read = shows && CLASSES.secret!(text.toLowerCase()) ? READS_SECRET : undefined
  return [[text, higher(read, changes ? judgeWrite(text, 'append') : undefined)]]
}
