import { homedir } from 'node:os'
import { join } from 'node:path'
import { checkAdminPolicies } from './gemini-admin.js'
import { JUDGE_ROLE, type Program, skillFile, SLASH_COMMAND } from './program.js'
import { userText } from './user-files.js'

const SIGN_IN_FILES = [
  '.gemini/oauth_creds.json',
  '.gemini/google_accounts.json',
  '.gemini/gemini-credentials.json',
  '.gemini/.env',
  '.env',
]

export const geminiCli: Program = {
  title: 'Gemini CLI',
  command: 'gemini',
  package: '@google/gemini-cli',
  signIn: 'Run `gemini`, and sign in.',
  explicit: SLASH_COMMAND,
  listing: { args: ['skills', 'list'], name: /^(\S+) \[Enabled]/gm },
  // It has no flag that leaves out the user's hooks or GEMINI.md, so it gets a home of its own.
  launch({ model, root, skills }) {
    const own = process.env.GEMINI_CLI_HOME || homedir()
    // The file may have comments, and one value is all that is needed.
    const selectedType = /^(?:(?!\/\/).)*"selectedType"\s*:\s*"([^"]+)"/m.exec(
      userText(join(own, '.gemini/settings.json')),
    )?.[1]
    // The Gemini API refuses an empty list of tools, so a judge keeps one that only names the conversation.
    const tool = skills ? 'activate_skill' : 'update_topic'
    if (skills) checkAdminPolicies(tool)
    const settings = {
      security: { auth: { selectedType } },
      privacy: { usageStatisticsEnabled: false },
      general: { maxAttempts: 1, enableAutoUpdate: false },
      // That one is registered by the name of its class.
      tools: { core: skills ? [tool] : [tool, 'UpdateTopicTool'] },
      skills: { enabled: Boolean(skills) },
      hooksConfig: { enabled: false },
      experimental: { enableAgents: false },
      context: { includeDirectoryTree: false },
    }
    const installed = (skills ?? []).map((skill) => [`project/.gemini/skills/${skill.name}/SKILL.md`, skillFile(skill)])
    return {
      args: ['--output-format', 'stream-json', `--model=${model}`, '--policy', join(root, 'policy.toml')],
      env: {
        GEMINI_CLI_HOME: join(root, 'home'),
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        GEMINI_SYSTEM_MD: skills ? 'false' : join(root, 'role.md'),
        NO_BROWSER: 'true',
      },
      files: {
        'home/.gemini/settings.json': JSON.stringify(settings),
        'policy.toml': `[[rule]]\ntoolName = "${tool}"\ndecision = "allow"\npriority = 100\n`,
        'role.md': JUDGE_ROLE,
        ...Object.fromEntries(installed),
      },
      borrowed: Object.fromEntries(SIGN_IN_FILES.map((name) => [`home/${name}`, join(own, name)])),
    }
  },
  read(event) {
    if (event.type === 'message' && event.role === 'assistant') return { text: event.content }
    if (event.type === 'tool_use' && event.tool_name === 'activate_skill') return { chose: event.parameters?.name }
    // Such as a loop, or a reply that was blocked. The run may still report success.
    if (event.type === 'error') return { fault: event.message }
    if (event.type !== 'result') return undefined
    if (event.status !== 'success') {
      // It drops the status, and adds advice of its own to a 429.
      const [said = '', advice] = String(event.error?.message).split(/\n(?=Please wait and try|Possible quota limit)/)
      return { error: { said, status: advice ? 429 : undefined } }
    }
    return { done: { input: event.stats?.input_tokens, output: event.stats?.output_tokens } }
  },
}
