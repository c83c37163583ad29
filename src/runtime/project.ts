import { builtin } from '../core/host.js'
import { currentScope } from './scope.js'

/** What a runner tells the package about the test file that is running. */
export interface TestFile {
  /** Absolute path of the test file. */
  readonly path: string
  /** The project's root, where relative paths start. */
  readonly root: string
  /** Files and folders that the tests read, so that watch mode can rerun them. */
  readonly reads: Set<string>
  /** Whether the user picked only some of the file's tests. */
  filtered(): boolean
}

export function currentFile(): TestFile | undefined {
  return currentScope().find('file')
}

/**
 * Resolves a path that the user named, from the project's root, and has watch mode rerun the test file when it, or a
 * skill, gold or policy file below it, changes.
 */
export function inputPath(path: string): string {
  const file = currentFile()
  const absolute = builtin('node:path').resolve(file?.root ?? '', path)
  file?.reads.add(absolute)
  return absolute
}
