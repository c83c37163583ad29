// Bundles the package into dist/, or into the folder given as the first argument. `--no-types` skips declarations.
import { rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { build } from 'rolldown'
import { writeDeclarations } from './declarations.js'
import { CHUNKS, lazyChunks, onDemandModule, setupFromCommonJs } from './lazy-chunks.js'
import { thirdPartyNotices } from './notices.js'

const root = resolve(import.meta.dirname, '..')
const { values, positionals } = parseArgs({ options: { 'no-types': { type: 'boolean' } }, allowPositionals: true })
const out = resolve(positionals[0] ?? join(root, 'dist'))

const runners = (...names) => Object.fromEntries(names.map((name) => [name, `matchers/runners/${name}.ts`]))
const entries = { index: 'src/index.ts', ...runners('plugin', 'vitest', 'jest', 'jest-reporter') }

async function bundle(format, input, plugins, output) {
  const dir = join(out, format)
  rmSync(dir, { recursive: true, force: true })
  const built = await build({
    cwd: root,
    input,
    plugins,
    platform: 'node',
    external: [/^vitest/, '@jest/globals'],
    tsconfig: false,
    // Lazy chunks need the loose setting. A test checks that the entry still exports only public names.
    preserveEntrySignatures: format === 'esm' ? 'strict' : 'allow-extension',
    // unbash needs one at import, and jest's jsdom has none.
    transform: { inject: { TextDecoder: ['node:util', 'TextDecoder'] } },
    output: { dir, format, chunkFileNames: 'chunks/[name].js', comments: false, ...output },
  })
  writeFileSync(join(dir, 'package.json'), `{ "type": "${format === 'esm' ? 'module' : 'commonjs'}" }\n`)
  return built.output.flatMap((chunk) => chunk.moduleIds ?? [])
}

await bundle('esm', entries, [setupFromCommonJs()])
const bundled = await bundle('cjs', { ...entries, ...runners('vitest-setup', 'jest-setup') }, [lazyChunks()], {
  // Jest cannot run a native import() by default.
  dynamicImportInCjs: false,
  // The reporter's default export is `.default` here too, as its types say.
  exports: 'named',
  codeSplitting: { groups: CHUNKS, includeDependenciesRecursively: false },
})

writeFileSync(join(out, 'esm/on-demand.js'), onDemandModule(await import(pathToFileURL(join(out, 'esm/index.js')))))
writeFileSync(join(out, 'THIRD_PARTY_NOTICES.md'), thirdPartyNotices(bundled))
if (!values['no-types'])
  writeDeclarations(root, Object.values(entries), [join(out, 'esm/types'), join(out, 'cjs/types')])
