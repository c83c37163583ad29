// Bundles the package into dist/, or into the folder given as the first argument. `--no-types` skips declarations.
import { rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { rolldown } from 'rolldown'
import { writeDeclarations } from './declarations.js'
import { thirdPartyNotices } from './notices.js'

const root = resolve(import.meta.dirname, '..')
const { values, positionals } = parseArgs({ options: { 'no-types': { type: 'boolean' } }, allowPositionals: true })
const out = resolve(positionals[0] ?? join(root, 'dist'))

const entries = {
  index: 'src/index.ts',
  plugin: 'matchers/runners/plugin.ts',
  vitest: 'matchers/runners/vitest.ts',
  jest: 'matchers/runners/jest.ts',
  'jest-reporter': 'matchers/runners/jest-reporter.ts',
}

for (const folder of ['esm', 'cjs']) rmSync(join(out, folder), { recursive: true, force: true })

const bundle = await rolldown({
  cwd: root,
  input: entries,
  platform: 'node',
  external: [/^vitest/, '@jest/globals'],
  tsconfig: false,
})
const { output } = await bundle.write({ dir: join(out, 'esm'), format: 'esm', chunkFileNames: 'chunks/[name].js' })
// Jest cannot run a native import() by default, so lazy chunks are required instead.
await bundle.write({
  dir: join(out, 'cjs'),
  format: 'cjs',
  chunkFileNames: 'chunks/[name].js',
  dynamicImportInCjs: false,
})
await bundle.close()

writeFileSync(join(out, 'esm/package.json'), '{ "type": "module" }\n')
writeFileSync(join(out, 'cjs/package.json'), '{ "type": "commonjs" }\n')
writeFileSync(join(out, 'THIRD_PARTY_NOTICES.md'), thirdPartyNotices(output.flatMap((chunk) => chunk.moduleIds ?? [])))
if (!values['no-types'])
  writeDeclarations(root, Object.values(entries), [join(out, 'esm/types'), join(out, 'cjs/types')])
