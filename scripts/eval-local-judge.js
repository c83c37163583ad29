// Measures the local judge on a folder that holds routing.json and skillhub/. Needs `npm ci --prefix test/live`.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'

const data = process.argv[2]
if (!data) throw new Error('Usage: node scripts/eval-local-judge.js <data folder>')

const url = (path) => new URL(`../${path}`, import.meta.url)
const input = { judge: 'src/judge/providers/local.ts', skills: 'src/trigger/skills/load.ts' }
for (const [name, path] of Object.entries(input)) {
  const file = fileURLToPath(url(`.tmp/local-judge/${name}.js`))
  await build({ input: fileURLToPath(url(path)), platform: 'node', output: { file } })
}
const { localTriggerJudge } = await import(url('.tmp/local-judge/judge.js').href)
const { loadSkills } = await import(url('.tmp/local-judge/skills.js').href)
const { name, judge } = localTriggerJudge(async () => createRequire(url('test/live/'))('@huggingface/transformers'))

const read = (path) => JSON.parse(readFileSync(join(data, path), 'utf8'))
const routing = read('routing.json')
const [tuning, held] = [0, 1].map((parity) => routing.cases.filter((_, index) => index % 2 === parity))
const forNothing = held.filter(({ expect }) => expect === null)

// The same tools in catalogues of five, each with its own prompts and all those for no tool.
const fives = Array.from({ length: routing.candidates.length / 5 }, (_, index) => {
  const candidates = routing.candidates.slice(index * 5, index * 5 + 5)
  return [candidates, held.filter(({ expect }) => expect === null || candidates.some((tool) => tool.name === expect))]
})
const sets = {
  'routing, tuning half': [[routing.candidates, tuning]],
  'routing, other half': [[routing.candidates, held]],
  'routing, other half, five tools at a time': fives,
  skillhub: [[loadSkills(join(data, 'skillhub')), [...read('skillhub/evals/triggers.json').cases, ...forNothing]]],
}

console.log(name)
for (const [title, runs] of Object.entries(sets)) {
  const [positives, negatives] = [[], []]
  for (const [candidates, cases] of runs) {
    const verdicts = await judge({ candidates, prompts: cases.map(({ prompt }) => prompt) })
    cases.forEach(({ expect }, index) => (expect ? positives : negatives).push(verdicts[index] === expect))
  }
  console.log(`${title}: recall ${share(positives)}, specificity ${share(negatives)}`)
}

function share(outcomes) {
  const hits = outcomes.filter(Boolean).length
  return `${((100 * hits) / outcomes.length).toFixed(1)}% (${hits}/${outcomes.length})`
}
