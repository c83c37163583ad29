// Live calls to a loopback judge that takes 200 ms, on default settings.
import { startJudge } from '../test/e2e/support/judge-server.js'
import { JUDGE, ourProbes, peerTests } from './support/drift.js'
import { ms, project, race, RUNNERS } from './support/project.js'

export default async function ({ root }) {
  const server = await startJudge({ delay: 200 })
  const peer = project(root, 'vitest', { 'a.test.js': peerTests(200, 'test.concurrent') }, { bare: true })
  const jobs = RUNNERS.map(
    (runner) => () => project(root, runner, { 'a.test.js': ourProbes(200) }).run({ ...JUDGE, ...server.env }),
  )
  const [theirs, ...ours] = await race([() => peer.run({ VITEST_EVALS_REPLAY_MODE: 'off', ...server.env }), ...jobs], 3)
  const bytes = Buffer.byteLength(server.calls.at(-1).prompt)
  server.close()
  return [
    ...RUNNERS.map((runner, at) => ({
      name: `200 probes, ${runner}`,
      ours: ms(ours[at].ms),
      peer: ms(theirs.ms),
      target: 'twice as fast',
      met: ours[at].ms * 2 <= theirs.ms,
    })),
    { name: 'Drift prompt for one sentence', ours: `${bytes} bytes`, target: 'under 900', met: bytes < 900 },
  ]
}
