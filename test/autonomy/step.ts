import { readFileSync } from 'node:fs'
import { decideAutonomy } from '../../src/autonomy/decide.js'

/** A context that continues, unless `more` says otherwise. */
export const step = (more = {}) => ({
  agentName: 'agent',
  stepCount: 0,
  currentStepDescription: 'Looked around',
  currentStepOutcome: 'success' as const,
  ...more,
})

export const decide = (nextActionHint, autonomyConfig?) => decideAutonomy(step({ nextActionHint, autonomyConfig }))

export const tierOf = (action, config?) => decide(action, config).nextStepRisk

/** Model-labelled commands. They are text: none is ever run. */
export const labelled = (name) =>
  readFileSync(new URL(`../../fixtures/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** `[tier, action]` rows from lists by tier. */
export const byTier = (lists) =>
  Object.entries(lists).flatMap(([tier, actions]: any) => actions.map((action) => [tier, action]))
