import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The licence of every package that has code in the bundle. */
export function thirdPartyNotices(moduleIds) {
  const folders = moduleIds.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [])
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
    if (!file) throw new Error(`${name} is bundled, but has no licence file to keep.`)
    return `## ${name} ${version} (${license})\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`
  })
  return ['# Bundled packages\n', ...notices.sort()].join('\n')
}
