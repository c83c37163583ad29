import { afterEach, describe, expect, test, vi } from 'vitest'
import { dialogCommand } from '../../../src/autonomy/gate/dialog.js'
import { folderWith } from '../host/support.js'
import { DANGER, fakeDialogs, gateIn, step } from './support.js'

afterEach(() => vi.unstubAllEnvs())

const waiting = { timeout: 10_000 }

function challengeWith(PATH, action = DANGER) {
  vi.stubEnv('PATH', PATH)
  const { gate, events } = gateIn(undefined, { display: undefined })
  const challenge_id = gate.evaluate(step(action, { riskScore: 100 })).verification!.verificationId
  return { gate, events, challenge_id }
}

test.each([
  ['linux', 'zenity', '--text-info'],
  ['darwin', 'osascript', 'fileHandleWithStandardInput'],
  ['win32', 'powershell.exe', 'OpenStandardInput'],
])('on %s, %s reads its standard input', (platform, program, reader) => {
  const [name, ...args] = dialogCommand(platform, 60)
  expect(name).toBe(program)
  expect(args.join(' ')).toContain(reader)
})

describe.skipIf(process.platform === 'win32')('the default display', () => {
  test('gets its text on standard input alone, does not block, and closes once the code is used', async () => {
    const dialogs = fakeDialogs('echo $$ > pid; exec sleep 20')
    const action = 'say "<b>héllo</b>" & \'more\''
    const { gate, challenge_id } = challengeWith(dialogs.PATH, action)
    const message = await dialogs.next()
    expect(message).toContain(`Action: ${action}`)
    const code = /^Code: (\w+)/.exec(message)![1]
    expect(dialogs.read('arguments')).not.toMatch(new RegExp(`${code}|héllo|bot`))

    const pid = Number(await vi.waitUntil(() => dialogs.read('pid'), waiting))
    expect(process.kill(pid, 0)).toBe(true)
    expect(gate.verify({ challenge_id, code }).verified).toBe(true)
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), waiting)
  })

  test.each([
    ['is not installed', () => folderWith(), 'could not be started (ENOENT)'],
    ['has no screen', () => fakeDialogs('echo "cannot open display" >&2; exit 1').PATH, 'could not show a dialog'],
  ])('that %s leaves the agent blocked, and says so', async (_, path, reason) => {
    const { gate, events, challenge_id } = challengeWith(path())
    await vi.waitUntil(() => events.at(-1).type === 'DISPLAY_FAILED', waiting)
    expect(events.at(-1).reason).toContain(reason)
    expect(gate.verify({ challenge_id, code: 'AAAAAA' }).reason).toBe('not_shown')
    expect(gate.isBlocked('bot')).toBe(true)
  })
})
