import { exists } from './paths.js'
import { shownSkills, skillFilesAt } from './skills/load.js'
import { requireValid } from './skills/read.js'
import type { CapabilityDoc, NormalizedPlugin, TriggerCandidate } from './types.js'

/** The plugin's skills, as candidates under test. Empty when it has none; a broken skill throws. */
export function ownCandidates({ skillsDir }: NormalizedPlugin): TriggerCandidate[] {
  if (!skillsDir || !exists(skillsDir)) return []
  const skills = shownSkills(requireValid(skillFilesAt(skillsDir)))
  return skills.map(({ name, description }) => ({ name, description, own: true }))
}

/** The skills and MCP tools of every source but `exclude`, as competitors. */
export function distractorCandidates(exclude: string, docs: readonly CapabilityDoc[]): TriggerCandidate[] {
  return docs
    .filter(({ kind, source }) => (kind === 'skill' || kind === 'mcp-tool') && source !== exclude)
    .map(({ name, description }) => ({ name, description, own: false }))
}
