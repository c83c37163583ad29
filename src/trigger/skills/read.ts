import { messageOf } from '../../core/errors.js'
import { readText } from '../../core/files.js'
import { cached, type CatalogueCache } from '../cache.js'
import { realPath } from '../paths.js'
import { parseSkill, type ParsedSkill } from './parse.js'

/** One skill file: what it says, or why a host would drop it. */
export type SkillFile = { path: string; real: string } & (ParsedSkill | { problem: string })

/** One entry for each real file, however many links lead to it. The path without a link is the one kept. */
export function readSkillFiles(paths: readonly string[], cache: CatalogueCache = new Map()): SkillFile[] {
  const byReal = new Map<string, SkillFile>()
  for (const path of paths) {
    const file = cached(cache, `file:${path}`, () => readSkillFile(path))
    if (path === file.real || !byReal.has(file.real)) byReal.set(file.real, file)
  }
  return [...byReal.values()]
}

function readSkillFile(path: string): SkillFile {
  const real = realPath(path)
  try {
    return { path, real, ...parseSkill(readText(path), path) }
  } catch (error) {
    return { path, real, problem: messageOf(error) }
  }
}

/** The files that parsed. Throws with the problems of all the others. */
export function requireValid(files: readonly SkillFile[]): (SkillFile & ParsedSkill)[] {
  const problems = files.flatMap((file) => ('problem' in file ? [file.problem] : []))
  if (problems.length === 0) return files.filter((file) => 'skill' in file)
  const more = problems.length > 10 ? `\n…and ${problems.length - 10} more.` : ''
  throw new Error(problems.slice(0, 10).join('\n') + more)
}

export function whyDisabled(name: string, path: string): string {
  return `"${name}" sets disable-model-invocation (${path}), so a host never shows it to the model and no prompt can trigger it`
}

export function noSkillsError(path: string): Error {
  return new Error(`No SKILL.md was found in ${path}. Give the path of a skill, or of a folder of skills.`)
}
