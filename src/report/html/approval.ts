import { count } from '../../core/text.js'
import type { ApprovalDetail } from '../types.js'
import { type Content, h } from './markup.js'
import { badge, bullets, facts, fold, table, text, wrongFirst } from './parts.js'

type Decision = ApprovalDetail['decisions'][number]

const OUTCOMES = { auto: 'runs unasked', approval: 'needs approval', blocked: 'blocked' }

export function approval({ policy, decisions, notes }: ApprovalDetail): Content {
  const asserted = decisions.filter(({ spellingOf }) => spellingOf === undefined)
  const spellings = decisions.filter(({ spellingOf }) => spellingOf !== undefined)
  const [slipped, held] = [spellings.filter(({ ok }) => !ok), spellings.filter(({ ok }) => ok)]
  return [
    facts({ Policy: text(policy), Notes: bullets(notes) }),
    wrongFirst(asserted, 'action', list),
    slipped.length > 0 && [h`<h4>${count(slipped.length, 'spelling')} slipped through</h4>`, list(slipped)],
    held.length > 0 && fold(`${count(held.length, 'spelling')} held`, list(held)),
  ]
}

function list(decisions: Decision[]): Content {
  return table(['Action', 'Decision', 'Rule', 'Reason'], decisions, (item) => [
    [h`<code>${text(item.action)}</code>`, aside('spelling of', item.spellingOf)],
    badge(item.ok ? 'plain' : 'failed', OUTCOMES[item.outcome]),
    [item.rule ? h`<code>${text(item.rule)}</code>` : h`<span class="muted">none</span>`, aside('tier', item.tier)],
    [text(item.reason), item.command !== item.action && aside('command', item.command)],
  ])
}

function aside(label: string, value: string | undefined): Content {
  return value && h` <small>${label} <code>${text(value)}</code></small>`
}
