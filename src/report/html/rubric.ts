import type { RubricDetail } from '../types.js'
import { type Content, h } from './markup.js'
import { score } from './meter.js'
import { badge, table, text } from './parts.js'

export function rubric({ rubrics, needs, output }: RubricDetail): Content {
  return [
    table(
      ['Result', 'Rubric', 'Score', 'Reason'],
      rubrics.toSorted((a, b) => Number(a.ok) - Number(b.ok)),
      (item) => [
        item.ok ? badge('held', 'held') : badge('failed', 'failed'),
        text(item.rubric),
        score(item.score, needs, item.ok),
        text(item.reasoning),
      ],
    ),
    h`<div class="quote"><b>Output</b><pre>${text(output)}</pre></div>`,
  ]
}
