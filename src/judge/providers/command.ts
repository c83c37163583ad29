import { codeOf, NotRunError } from '../../core/errors.js'
import { builtin } from '../../core/node.js'
import type { CommandJudge } from '../../runtime/options.js'
import { currentFile } from '../../runtime/test-file.js'
import { type RedactPatterns, textRedactor } from '../../secrets/redact.js'
import { CREDENTIAL_FLAG } from '../../secrets/names.js'
import { lasting, lastLines } from '../failure.js'
import type { ResolvedJudge } from '../types.js'
import { type Complete, languageModel } from './language-model.js'

export function commandJudge({ command }: CommandJudge, redact: RedactPatterns): ResolvedJudge {
  return { ...languageModel(nameOf(command, redact), () => connect(command)), mostAtOnce: 16 }
}

/** The same on every machine, and without credentials, so that a pin replays anywhere. */
function nameOf([program, ...args]: readonly string[], redact: RedactPatterns): string {
  const root = `${currentFile()?.root ?? process.cwd()}/`.replaceAll('\\', '/')
  const line = args
    .map((arg) => arg.replaceAll('\\', '/').replaceAll(root, ''))
    .map((arg) => (/\s/.test(arg) ? JSON.stringify(arg) : arg))
    .join(' ')
  // A path in the project tells two scripts apart; any other differs between machines.
  const name = program!
    .replaceAll('\\', '/')
    .replace(root, '')
    .replace(/^(?:[a-z]:)?\/.*\/|^\.\/|\.exe$/gi, '')
  return textRedactor(redact)(`command:${name} ${line.replace(CREDENTIAL_FLAG, '$1[redacted]')}`.trim())
}

/** Runs a program with no shell. The prompt goes on stdin, so it is never part of a command line. */
function connect([program = '', ...args]: readonly string[]): Complete {
  return ({ prompt, signal }) =>
    new Promise((resolve, reject) => {
      const options = { cwd: currentFile()?.root, env: { ...process.env }, maxBuffer: 4 * 1024 * 1024 }
      const child = builtin('node:child_process').execFile(program, args, options, (error, stdout, stderr) => {
        if (!error) return resolve({ text: stdout })
        if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EACCES') {
          return reject(
            lasting(
              `the judge command ${program} could not be started (${codeOf(error)})`,
              'Install it, or give its full path.',
            ),
          )
        }
        const said = lastLines(stderr.trim() || stdout, 300)
        const reason = `the judge command ${program} exited with ${error.signal ?? error.code}${said && `: ${said}`}`
        reject(new NotRunError(reason, 'Run it by hand with a prompt on stdin, and fix what it reports.'))
      })
      // The pipes are closed too, because a grandchild may hold them open.
      signal.addEventListener('abort', () => {
        child.kill('SIGKILL')
        for (const stream of child.stdio) stream?.destroy()
      })
      // A program that exits before it reads is reported by its exit code.
      child.stdin?.on('error', () => {}).end(prompt)
    })
}
