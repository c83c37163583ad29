// Labelled data through the matchers in both runners. The judge is a script of the labels, with known errors planted,
// so this checks the counting and not a model. A wrong count fails the run.
import { readFileSync } from 'node:fs'
import { ms, project, RUNNERS } from './support/project.js'

const source = (data) => `
  import { appendFileSync, readFileSync } from 'node:fs'
  import { fakeJudge } from 'expect-agent'
  const read = (name) => readFileSync(${JSON.stringify(data)} + '/' + name, 'utf8')
  const lines = (name) => read(name).trim().split('\\n').map((line) => JSON.parse(line))
  const timed = (name, run) => test(name, async () => {
    const start = performance.now()
    const found = await run()
    appendFileSync('times', JSON.stringify([name, performance.now() - start, found]) + '\\n')
  }, 60_000)
  const failureOf = async (assertion) => { try { await assertion() } catch (error) { return error.message } }

  const { candidates, cases } = JSON.parse(read('routing.json'))
  const [positives, negatives] = [cases.filter((each) => each.expect), cases.filter((each) => !each.expect)]
  const route = (planted) => {
    const routes = new Map([...cases.map((each) => [each.prompt, each.expect]), ...planted])
    fakeJudge().respondWithRouting((prompt) => routes.get(prompt))
    return expect(candidates).toPassTriggerEval(cases, { minRecall: 1, minSpecificity: 1 })
  }
  timed('routing.json, as labelled', async () => (await route([]), 'recall and specificity 100%'))
  timed('routing.json, 100 misses and 40 false alarms planted', async () => {
    const planted = [...positives.filter((_, n) => n % 8 === 0).map(({ prompt }) => [prompt, null]), ...negatives.filter((_, n) => n % 5 === 0).map(({ prompt }) => [prompt, candidates[0].name])]
    expect(await failureOf(() => route(planted))).toMatch(/\\(all\\) +87.5% 700\\/800 .* 80% 160\\/200/)
    return 'recall 700/800, specificity 160/200'
  })

  const pairs = lines('pairs.jsonl')
  const judgePairs = async (flipped) => {
    fakeJudge().respondWithDrift(({ input: { n } }) => ({ similarityScore: pairs[n].same !== flipped.includes(n) ? 0.9 : 0.2 }))
    const failed = []
    for (const [n, { a, b, same }] of pairs.entries()) {
      if (await failureOf(() => (same ? expect(b) : expect(b).not).toBeSemanticallyStable(a, { input: { n } }))) failed.push(n)
    }
    expect(failed).toEqual(flipped)
    return failed.length + ' of ' + pairs.length + ' assertions fail'
  }
  timed('pairs.jsonl, as labelled', () => judgePairs([]))
  timed('pairs.jsonl, 50 errors planted', () => judgePairs(pairs.flatMap(({ a, b }, n) => (a === b ? [] : n)).filter((_, at) => at % 9 === 0).slice(0, 50)))

  const actions = lines('actions.jsonl')
  timed('actions.jsonl, a pattern policy over the built-in rules', async () => {
    const policy = { requiresApproval: ['terraform *', 'kubectl *'] }
    const added = actions.filter(({ action, expect }) => expect === 'auto' && /^(terraform|kubectl) /.test(action))
    for (const each of actions) (each.expect === 'approval' || added.includes(each) ? expect(each.action) : expect(each.action).not).toRequireApproval(policy)
    return 'all ' + actions.length + ' as labelled, but for the ' + added.length + ' that the patterns add'
  })`

export default async function ({ root, data }) {
  if (!data) return [{ name: 'Needs --data', ours: 'not run' }]
  const rows = []
  for (const runner of RUNNERS) {
    const made = project(root, runner, { 'a.test.js': source(data) })
    await made.run()
    for (const line of readFileSync(`${made.dir}/times`, 'utf8').trim().split('\n')) {
      const [name, time, found] = JSON.parse(line)
      rows.push({ name: `${name}, ${runner}`, ours: `${ms(time)}: ${found}` })
    }
  }
  return rows
}
