import { cached, type CatalogueCache } from './cache.js'
import { Pool } from './pool.js'
import { dirname, isWithin, realPath } from './paths.js'
import { findSkillFiles, globSkillFiles, isProjectRoot, namedSkillFile, skillsFolderOf } from './skills/find.js'
import { noSkillsError, readSkillFiles, requireValid, whyDisabled, type SkillFile } from './skills/read.js'

/** The skills at a path. In a subject a broken skill is an error; among competitors it is a warning. */
export function poolAt(path: string, role: 'subject' | 'against', cache: CatalogueCache): Pool {
  return cached(cache, `${role}:${path}`, () => {
    const named = namedSkillFile(path)
    const files = named ? readSkillFiles([named], cache) : filesBelow(path, cache)
    if (files.length === 0) throw noSkillsError(path)
    if (role === 'subject' || files.every((file) => 'problem' in file)) requireValid(files)
    const pool = poolOf(path, files, 'throw')
    const [first] = files
    if (role === 'subject' && pool.members.size === 0 && first && 'skill' in first) {
      throw new Error(`${whyDisabled(first.skill.name, first.path)}. Remove the assertion or the setting.`)
    }
    return pool
  })
}

/** The skills folder round a subject's path, the subject included. */
export function siblingsOf(path: string, cache: CatalogueCache): Pool | undefined {
  return cached(cache, `siblings:${path}`, () => {
    const named = namedSkillFile(path)
    const home = named ? dirname(named) : path
    const folder = skillsFolderOf(home)
    if (folder) return cached(cache, `folder:${folder}`, () => poolOf(folder, filesBelow(folder, cache), 'warn'))
    if (!named || isProjectRoot(home)) return undefined
    // A folder of any other name may be a home folder, so only its direct subfolders are searched.
    const parent = dirname(home)
    return cached(cache, `parent:${parent}`, () =>
      poolOf(parent, readSkillFiles(globSkillFiles(parent, '*'), cache), 'warn'),
    )
  })
}

function filesBelow(folder: string, cache: CatalogueCache): SkillFile[] {
  return cached(cache, `files:${folder}`, () => readSkillFiles(findSkillFiles(folder), cache))
}

function poolOf(path: string, files: readonly SkillFile[], onClash: 'throw' | 'warn'): Pool {
  const pool = new Pool()
  pool.reads.add(path).add(realPath(path))
  pool.addFiles(files, onClash)
  for (const file of files) if (!isWithin(path, file.path)) pool.reads.add(file.path)
  return pool
}
