import { mkdirSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createProject, RUNNERS } from '../e2e/support/project.js'

const SOURCE = `
  const [pdf, against] = [{ name: 'pdf', description: 'Merges and splits PDF files' }, { name: 'sheets', description: 'Reads and edits spreadsheets' }]
  test('fires', () => expect(pdf).toTriggerOn('Join these two PDFs', { against }))
  test('abstains', () => expect(pdf).toTriggerOn('Who won the 1998 World Cup?', { against }))
  test('drift', () => expect('a').not.toBeSemanticallyStable('b'))`

test.each(RUNNERS)("%s: judge 'local' routes, is pinned and labelled, and refuses drift", async (runner) => {
  const project = createProject(runner, { 'a.test.js': SOURCE }, { options: { judge: 'local' } })
  expect((await project.run()).tests.fires.message).toContain('npm install -D @huggingface/transformers')

  mkdirSync(project.path('node_modules'), { recursive: true })
  symlinkSync(`${import.meta.dirname}/node_modules/@huggingface`, project.path('node_modules/@huggingface'), 'junction')
  const { tests } = await project.run([], { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS })
  expect(tests.fires.status, tests.fires.message).toBe('passed')
  expect(tests.abstains.message).toMatch(/nothing fired[^]*an embedding proxy/)
  expect(tests.drift.message).toMatch(/not run[^]*cannot see a changed meaning/)

  project.remove('node_modules/@huggingface')
  await project.pass(['-t', 'fires'], { CI: 'true' })
})
