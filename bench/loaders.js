import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const SKILLS = 417
const CASES = 1000

export default async function ({ api, data }) {
  const scratch = mkdtempSync(join(tmpdir(), 'loaders-'))
  try {
    const [usual, tenfold] = [1, 10].map((scale) => generate(join(scratch, String(scale)), scale))
    const real = data && join(data, 'awesome-copilot/skills')
    const folder = real && existsSync(real) ? real : usual.skills
    const cold = await time(() => api.loadSkills(folder))
    const first = {
      name: `loadSkills, ${api.loadSkills(folder).length} ${folder === real ? 'real' : 'generated'} skills, first call`,
      ours: `${cold.toFixed(0)} ms`,
      target: 'under 100 ms',
      met: cold < 100,
    }
    const jobs = {
      'loadSkills, 417 and 4,170 skills': ({ skills }) => api.loadSkills(skills),
      'loadTriggerCases, 1,000 and 10,000 cases': ({ gold }) => api.loadTriggerCases(gold),
      'runTriggerEval with an instant judge, both sizes': async ({ candidates, cases }) => {
        const outcome = await api.runTriggerEval('bench', candidates, cases, async () =>
          cases.map((each) => each.expect),
        )
        if (outcome.status !== 'ran') throw new Error(outcome.reason)
      },
    }
    const rows = [first]
    for (const [name, job] of Object.entries(jobs)) {
      const [small, large] = [await best(() => job(usual)), await best(() => job(tenfold))]
      rows.push({ name, ours: `${small.toFixed(1)} and ${large.toFixed(1)} ms (${(large / small).toFixed(1)} times)` })
    }
    return rows
  } finally {
    rmSync(scratch, { recursive: true })
  }
}

function generate(root, scale) {
  const candidates = Array.from({ length: SKILLS * scale }, (_, index) => ({
    name: `skill-${index}`,
    description: `Handles task ${index}. ${'Use it when the user asks for this kind of work. '.repeat(5)}`,
    own: true,
  }))
  for (const { name, description } of candidates) {
    mkdirSync(join(root, 'skills', name), { recursive: true })
    writeFileSync(join(root, 'skills', name, 'SKILL.md'), `---\nname: ${name}\ndescription: ${description}\n---\n`)
  }
  const cases = Array.from({ length: CASES * scale }, (_, index) => ({
    prompt: `Please do task ${index}`,
    expect: candidates[index % candidates.length].name,
  }))
  writeFileSync(join(root, 'gold.json'), JSON.stringify({ cases }))
  return { skills: join(root, 'skills'), gold: join(root, 'gold.json'), candidates, cases }
}

async function time(job) {
  const start = performance.now()
  await job()
  return performance.now() - start
}

async function best(job) {
  return Math.min(await time(job), await time(job), await time(job))
}
