import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** Writes the declarations that the entries reach into each folder. The rest name packages that users do not have. */
export function writeDeclarations(root, entries, folders) {
  const all = mkdtempSync(join(tmpdir(), 'expect-agent-types-'))
  try {
    const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', all]
    execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...flags], {
      cwd: root,
      stdio: 'inherit',
    })

    const reached = new Set(entries.map((entry) => join(entry.replace(/\.ts$/, '.d.ts'))))
    for (const file of reached) {
      const text = readFileSync(join(all, file), 'utf8')
      for (const [, path] of text.matchAll(/(?:from |import |import\()['"](\.[^'"]+)\.js['"]/g)) {
        reached.add(join(dirname(file), `${path}.d.ts`))
      }
      for (const folder of folders) {
        mkdirSync(dirname(join(folder, file)), { recursive: true })
        writeFileSync(join(folder, file), text)
      }
    }
  } finally {
    rmSync(all, { recursive: true, force: true })
  }
}
