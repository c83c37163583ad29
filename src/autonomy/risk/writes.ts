import { type SimpleCommand, writesFile } from '../shell/index.js'
import { CLASSES } from './paths.js'
import { higher, type Risk } from './risk.js'

const SILENT = /^(?::|true|cat \/dev\/null|echo(?: -n| )?|printf )?$/

/** What it risks to write to a path. An ordinary project file risks nothing. */
export function judgeWrite(path: string, how: 'append' | 'replace' | 'empty', cwd?: string): Risk | undefined {
  const is = (kind: string): boolean => CLASSES[kind]!(path, cwd)
  if (is('device')) return { tier: 'danger_zone', rule: 'overwrites a disk' }
  if (how === 'append') return is('system') ? { tier: 'confirm', rule: 'changes a system or login file' } : undefined
  if (is('system')) return { tier: 'verify', rule: 'overwrites a system or login file' }
  if (is('database')) return { tier: 'verify', rule: 'overwrites a database file' }
  return how === 'empty' && is('kept') ? { tier: 'verify', rule: 'empties a file' } : undefined
}

export function judgeRedirects({ redirects, words, group }: SimpleCommand, cwd?: string): Risk | undefined {
  let risk: Risk | undefined
  for (const redirect of redirects) {
    if (!writesFile(redirect)) continue
    const silent = !group && words.length < 3 && SILENT.test(words.map(({ value }) => value).join(' '))
    const how = redirect.operator.endsWith('>>') ? 'append' : silent && redirect.text[0] === '>' ? 'empty' : 'replace'
    risk = higher(risk, judgeWrite(redirect.target, how, cwd))
  }
  return risk
}
