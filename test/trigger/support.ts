import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'

export const skill = (name, description = `Does ${name} things.`, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\nBody.\n`

/** Writes a scratch project, and returns the function that resolves paths in it. */
export function project(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'trigger-')))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [path, content] of Object.entries({ 'package.json': {}, ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content))
  }
  return (path = '.') => resolve(root, path)
}

export const namesOf = (list) => list.map(({ name }) => name).sort()
