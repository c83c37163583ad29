// Runs on `npm install` in a clone, on `npm pack`, and on a user's machine when they install from git.
import { execSync } from 'node:child_process'
import { resolve } from 'node:path'

const root = resolve(import.meta.dirname, '..')
await import('./build.js')

// Only a clone needs the tests' packages. npm sets the second variable while it prepares a git dependency.
const { npm_command, _PACOTE_NO_PREPARE_, npm_config_local_prefix = '' } = process.env
if (['install', 'ci'].includes(npm_command) && !_PACOTE_NO_PREPARE_ && resolve(npm_config_local_prefix) === root) {
  execSync('npm ci --prefix test --include=dev --ignore-scripts --loglevel=error', { cwd: root, stdio: 'inherit' })
}
