import { execFileSync, execSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'

export const repo = resolve(import.meta.dirname, '../..')

/** Unpacks the packed package in a scratch folder under test/, where the runners and SDKs can be found. */
export function install() {
  if (!existsSync(join(repo, 'bench/node_modules')))
    execSync('npm ci --legacy-peer-deps --ignore-scripts', { cwd: join(repo, 'bench'), stdio: 'inherit' })
  mkdirSync(join(repo, 'test/.tmp'), { recursive: true })
  const root = mkdtempSync(join(repo, 'test/.tmp/bench-'))
  const target = join(root, 'node_modules/expect-agent')
  mkdirSync(target, { recursive: true })
  execSync(`npm pack --silent --pack-destination "${root}"`, { cwd: repo })
  execFileSync('tar', [
    '-xzf',
    join(
      root,
      readdirSync(root).find((name) => name.endsWith('.tgz')),
    ),
    '-C',
    target,
    '--strip-components=1',
  ])
  symlinkSync(join(repo, 'bench/node_modules/vitest-evals'), join(root, 'node_modules/vitest-evals'), 'junction')
  return { root, remove: () => process.env.BENCH_KEEP || rmSync(root, { recursive: true, force: true }) }
}
