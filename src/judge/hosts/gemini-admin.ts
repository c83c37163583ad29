// An administrator can take a tool away from Gemini CLI's model, and nothing that the program prints shows it.
import { join } from 'node:path'
import { NotRunError } from '../../core/errors.js'
import { library } from '../../core/node.js'
import { userSettings } from './user-files.js'

const toml = library<typeof import('smol-toml')>('smol-toml')
const glob = library<typeof import('tinyglobby')>('tinyglobby')

const FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
}

interface Rule {
  toolName?: string | string[]
  decision?: string
  priority?: number
  modes?: string[]
  interactive?: boolean
}

/** A rule with one of these is about other tools, or only about some calls. */
const NARROWING = ['mcpName', 'subagent', 'toolAnnotations', 'argsPattern', 'commandPrefix', 'commandRegex']

/** Throws if the administrator's policies keep the tool from a run with no one watching. */
export function checkAdminPolicies(tool: string, folder = FOLDERS[process.platform] ?? '/etc/gemini-cli'): void {
  const applies = ({ toolName, modes, interactive, ...rest }: Rule): boolean =>
    [toolName].flat().some((name) => name === tool || name === '*') &&
    (!modes?.length || modes.includes('default')) &&
    !interactive &&
    !NARROWING.some((key) => key in rest)
  const [first] = glob()
    .globSync('*.toml', { cwd: join(folder, 'policies'), absolute: true })
    .sort()
    .flatMap((file) => {
      const { rule = [] } = userSettings(file, toml().parse, /^rule$/) as { rule?: Rule[] }
      return [rule]
        .flat()
        .filter(applies)
        .map(({ decision, priority = 0 }) => ({ decision, priority, file }))
    })
    .sort((a, b) => b.priority - a.priority)
  if (!first || first.decision === 'allow') return
  throw new NotRunError(
    `Gemini CLI does not let its model load a skill, because ${first.file} does not allow ${tool}`,
    'Ask your administrator to allow that tool, or use another judge.',
  )
}
