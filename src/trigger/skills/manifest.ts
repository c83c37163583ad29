import { isRecord } from '../../core/text.js'
import { readDocument } from '../documents.js'
import { exists, join, resolve } from '../paths.js'

/** The manifests of a Claude Code plugin or marketplace at `root`. */
function manifestsOf(root: string): string[] {
  return ['plugin.json', 'marketplace.json'].map((name) => join(root, '.claude-plugin', name))
}

/** The paths that the `skills` entries of the manifests at `root` name, and those of a marketplace's plugins. */
export function declaredSkillPaths(root: string, seen = new Set<string>()): string[] {
  if (seen.has(root)) return []
  seen.add(root)
  return manifestsOf(root)
    .filter(exists)
    .flatMap((file) => {
      const manifest = readDocument(file)
      if (!isRecord(manifest)) throw new TypeError(`${file}: expected a JSON object.`)
      const { plugins, metadata } = manifest
      const pluginRoot = isRecord(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : ''
      const listed = (Array.isArray(plugins) ? plugins : []).filter(isRecord).flatMap(({ source, skills }) => {
        // Any other source is a remote repository.
        if (typeof source !== 'string') return []
        const plugin = resolve(root, source.startsWith('.') ? '' : pluginRoot, source)
        return [...pathsIn(skills, plugin, file), ...declaredSkillPaths(plugin, seen)]
      })
      return [...pathsIn(manifest.skills, root, file), ...listed]
    })
}

function pathsIn(entry: unknown, root: string, file: string): string[] {
  return [entry ?? []].flat().map((path) => {
    if (typeof path !== 'string') throw new TypeError(`${file}: "skills" must be a path or a list of paths.`)
    return resolve(root, path)
  })
}
