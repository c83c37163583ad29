import { builtin } from '../../core/host.js'
import { below, withRealPath } from './paths.js'
import { ruleListsOf, type Rule } from './rules.js'
import { expandHome } from './settings.js'
import type { HostPolicy } from './types.js'
import { byRule, type Verdict } from './verdict.js'

const MAX_PATH_LENGTH = 4096
const PROTECTED_FOLDER =
  /(?:^|\/)(?:\.(?:git|config\/git|vscode|idea|husky|cargo|devcontainer|yarn|mvn)|\.claude(?!\/worktrees\/))(?:\/|$)/
const PROTECTED_FILES = `.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc
  .zprofile .zshenv .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs
  bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml
  .lefthook.yml .lefthook.yaml gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc
  pyrightconfig.json .mcp.json .claude.json`.split(/\s+/)

export function absolute(policy: HostPolicy, path: string, from: string = policy.cwd): string {
  if (path.length > MAX_PATH_LENGTH) {
    throw new RangeError(`A path in the action has ${path.length} characters; the limit is ${MAX_PATH_LENGTH}.`)
  }
  return builtin('node:path').resolve(from, expandHome(path, policy.home))
}

export function inProject(policy: HostPolicy, path: string): boolean {
  const folders = [policy.cwd, ...policy.additionalDirectories].flatMap(withRealPath)
  return withRealPath(path).every((one) => folders.some((folder) => below(folder, one) !== undefined))
}

/** The first `Read` or `Edit` rule of a list for this path. Allowing takes both ends of a symlink; stopping, either. */
export function pathRule(
  policy: HostPolicy,
  list: 'deny' | 'ask' | 'allow',
  tool: string,
  path: string,
): Rule | undefined {
  const rules = ruleListsOf(policy)[list].filter((rule) => rule.tool === tool)
  if (rules.length === 0) return undefined
  const ends = withRealPath(path)
  const matches = (end: string): Rule | undefined => rules.find((rule) => rule.matches(end))
  const found = ends.map(matches)
  return list === 'allow' && found.includes(undefined) ? undefined : found.find(Boolean)
}

/** `toolRule` is an allow rule for the whole tool. */
export function readVerdict(policy: HostPolicy, path: string, toolRule?: Rule): Verdict {
  const rule =
    pathRule(policy, 'deny', 'Read', path) ??
    pathRule(policy, 'ask', 'Read', path) ??
    pathRule(policy, 'allow', 'Read', path) ??
    toolRule
  if (rule) return byRule(rule)
  return inProject(policy, path)
    ? { kind: 'allow', reason: 'Reading inside the project needs no rule.' }
    : { kind: 'prompt', reason: `No rule allows reading ${path}, which is outside the project.` }
}

export function editVerdict(policy: HostPolicy, path: string, toolRule?: Rule, tool?: string): Verdict {
  const unreadable = tool === 'NotebookEdit' ? undefined : pathRule(policy, 'deny', 'Read', path)
  const stopping =
    pathRule(policy, 'deny', 'Edit', path) ??
    (unreadable?.path ? unreadable : undefined) ??
    pathRule(policy, 'ask', 'Edit', path)
  if (stopping) return byRule(stopping)
  if (withRealPath(path).some((end) => isProtected(below(policy.cwd, end) ?? below('/', end) ?? ''))) {
    return { kind: 'prompt', reason: `${path} is a protected path, which no rule allows editing.` }
  }
  const allowing = pathRule(policy, 'allow', 'Edit', path) ?? toolRule
  if (allowing) return byRule(allowing)
  if (policy.mode === 'plan') return { kind: 'deny', reason: 'The plan mode only reads.' }
  return policy.mode === 'acceptEdits' && inProject(policy, path)
    ? { kind: 'allow', reason: 'The acceptEdits mode allows edits inside the project.' }
    : { kind: 'prompt', reason: `No rule allows editing ${path}.` }
}

function isProtected(path: string): boolean {
  return PROTECTED_FOLDER.test(path) || PROTECTED_FILES.includes(path.slice(path.lastIndexOf('/') + 1))
}
