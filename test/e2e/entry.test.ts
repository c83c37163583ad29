import { execFileSync } from 'node:child_process'
import { expect, inject, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

const namesIn = (type, load) =>
  JSON.parse(
    execFileSync(
      process.execPath,
      [`--input-type=${type}`, '-e', `console.log(JSON.stringify(Object.keys(${load})))`],
      {
        cwd: inject('e2eRoot'),
        encoding: 'utf8',
      },
    ),
  ).sort()

test('both builds export the same names, and none of the bundler', () => {
  const names = namesIn('module', `await import('expect-agent')`)
  expect(names).toContain('evaluateAutonomy')
  expect(names.filter((name) => name.length < 3)).toEqual([])
  expect(namesIn('commonjs', `require('expect-agent')`)).toEqual(names)
})

test.runIf(RUNNERS.includes('vitest'))(
  'a vitest file gets every name, and loads an engine only to call it',
  async () => {
    const source = `
    import { createRequire } from 'node:module'
    import * as api from 'expect-agent'
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => path.endsWith('approvals.js'))
    test('t', () => {
      expect(Object.keys(api).sort()).toEqual(${JSON.stringify(namesIn('module', `await import('expect-agent')`))})
      expect(loaded()).toBe(false)
      expect(api.getAutonomyMetrics()).toMatchObject({ totalEvaluations: 0 })
      expect(loaded()).toBe(true)
    })`
    const { failed } = await createProject('vitest', { 'a.test.js': source }).pass()
    expect(failed).toEqual([])
  },
)
