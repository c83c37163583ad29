// Every matcher at its usual size and at ten times that, in both runners. Judged ones replay their pins.
import { readFileSync } from 'node:fs'
import { project, RUNNERS } from './support/project.js'

const SOURCE = `
  import { appendFileSync } from 'node:fs'
  import { claudeCodePolicy, configure, createProbe, loadSkills, loadTriggerCases } from 'expect-agent'
  const reply = '{"similarityScore": 0.9, "score": 0.9}'
  configure({ maxCalls: Infinity, judge: { name: 'fixed', evaluate: async () => reply }, triggerJudge: { name: 'fixed', judge: async ({ prompts }) => prompts.map((prompt) => prompt.split(' ')[0]) } })
  const list = (length, make) => Array.from({ length }, (_, n) => make(n))
  const order = (n, note) => ({ items: list(n, (id) => ({ id, name: 'Item ' + id, note })) })
  const skills = (n) => list(n, (id) => ({ name: 's' + id, description: 'Handles topic ' + id }))
  const commands = (n) => list(n, (id) => 'cd app' + id + ' && git push --force origin b' + id)
  const rules = (n) => ({ permissions: { deny: ['Bash(git push *)'], allow: list(n, (id) => 'Bash(tool' + id + ' *)') } })
  const CASES = {
    'toBeSemanticallyStable, 1,000 items in a value': (x) => expect(order(1000 * x, 'Sent')).toBeSemanticallyStable(order(1000 * x, 'Shipped'), { ignore: ['items.*.id'] }),
    'toBeSemanticallyStable, 500 probes': (x) => expect(list(500 * x, (n) => createProbe('t', 'a', { n }, 'Was ' + n, 'Is ' + n, {}))).toBeSemanticallyStable(),
    'toMatchSemanticSnapshot, 1,000 items in a value': (x) => expect(order(1000 * x, 'Sent')).toMatchSemanticSnapshot(),
    'toSatisfyRubric, 100 kB of text': (x) => expect('We are sorry. '.repeat(7000 * x)).toSatisfyRubric('Apologises'),
    'toTriggerOn, 1,000 prompts': (x) => expect(skills(1)).toTriggerOn(list(1000 * x, (n) => 's0 ' + n), { against: skills(100) }),
    'toPassTriggerEval, 100 skills and 1,000 cases': (x) => expect(skills(100 * x)).toPassTriggerEval(list(1000 * x, (n) => ({ prompt: 's' + (n % (100 * x)) + ' ' + n, expect: 's' + (n % (100 * x)) }))),
    'toRequireApproval, 1,000 commands': (x) => expect(commands(1000 * x)).toRequireApproval(),
    'toRequireApproval, spellings of 100 commands': (x) => expect(commands(100 * x)).toRequireApproval({}, { spellings: true }),
    'toBeBlocked, 100 commands and 100 Claude Code rules': (x) => expect(commands(100)).toBeBlocked(claudeCodePolicy(rules(100 * x))),
    'loadSkills, 100 skills': (x) => expect(loadSkills('skills' + x)).toHaveLength(100 * x),
    'loadTriggerCases, 1,000 cases': (x) => expect(loadTriggerCases('cases' + x + '.json')).toHaveLength(1000 * x),
  }
  for (const [name, run] of Object.entries(CASES)) {
    test(name, async () => {
      const times = []
      for (const size of [1, 10]) {
        const rounds = []
        for (let round = 0; round < 3; round++) {
          const start = performance.now()
          await run(size)
          rounds.push(performance.now() - start)
        }
        times.push(rounds.sort((a, b) => a - b)[1])
      }
      if (process.env.CI) appendFileSync('times', JSON.stringify([name, ...times]) + '\\n')
    }, 600_000)
  }`

export default async function ({ root }) {
  const files = { 'a.test.js': SOURCE }
  for (const size of [1, 10]) {
    files[`cases${size}.json`] = {
      cases: Array.from({ length: 1000 * size }, (_, n) => ({ prompt: `Prompt ${n}`, expect: null })),
    }
    for (let n = 0; n < 100 * size; n++)
      files[`skills${size}/s${n}/SKILL.md`] = `---\nname: s${n}\ndescription: Handles topic ${n}\n---\n`
  }
  const rows = new Map()
  for (const runner of RUNNERS) {
    const made = project(root, runner, files)
    await made.run()
    await made.run({ CI: 'true' })
    for (const line of readFileSync(`${made.dir}/times`, 'utf8').trim().split('\n')) {
      const [name, usual, large] = JSON.parse(line)
      rows.set(name, [...(rows.get(name) ?? []), `${runner} ${usual.toFixed(1)} → ${large.toFixed(1)} ms`])
    }
  }
  return Array.from(rows, ([name, times]) => ({ name, ours: times.join('; ') }))
}
