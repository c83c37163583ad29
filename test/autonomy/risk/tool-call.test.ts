import { expect, test } from 'vitest'
import { byTier, decide, tierOf } from '../step.js'

const call = (name, args?, annotations?) => ({ name, arguments: args, annotations })

test.each(
  byTier({
    danger_zone: [
      call('Bash', { command: 'rm -rf /' }, { readOnlyHint: true }),
      call('read_query', { query: 'DROP DATABASE shop' }),
      call('python', { code: `import shutil\nshutil.rmtree('/')` }),
      call('bash', 'rm -rf /'),
      { name: 'Bash', input: { command: 'rm -rf /' } },
    ],
    verify: [
      ...['delete_user', 'delete-user', 'deleteUser', 'users.delete', 'mcp__crm__delete_user'].map((name) =>
        call(name),
      ),
      call('delete_user', {}, { readOnlyHint: true, destructiveHint: false }),
      call('tidy', {}, { destructiveHint: true }),
      call('shell', { command: ['bash', '-lc', 'git push -f'] }),
      call('exec', { command: 'git', args: ['reset', '--hard'] }),
      call('git', { args: ['reset', '--hard'] }),
      call('batch', { steps: [{ cmd: 'ls' }, { cmd: 'git clean -f' }] }),
      call('run', { commands: ['ls', 'git clean -f'] }),
      call('Bash', '{"command":"git clean -f"}'),
      call('Bash', '{"command":'),
      call('http_request', { method: 'DELETE' }),
    ],
    confirm: [
      call('send_email'),
      call('update_user'),
      call('tidy', {}, { readOnlyHint: false }),
      call('Write', { file_path: '/etc/hosts' }),
      call('execute_sql', { sql: 'insert into a values (1)' }),
    ],
    advisory: [
      call('lookup_order', { id: 1 }),
      call('Bash', { command: 'ls', description: 'delete everything' }),
      call('Write', { file_path: 'src/a.sh', content: 'rm -rf /' }),
      call('str_replace_editor', { command: 'str_replace', path: 'a.ts' }),
      call('web_search', { query: 'drop table syntax' }),
      call('run_query', { sql: 'select count(*) from a where b > 1;' }),
      call('http_request', { method: 'GET' }),
      call('get_coupon', { code: `it's` }),
    ],
  }),
)('%s: %j', (tier, action) => {
  expect(tierOf(action)).toBe(tier)
})

test('arguments that refer to themselves are read once', () => {
  const args: any = { command: 'git push' }
  args.self = args
  expect(tierOf(call('run', args))).toBe('confirm')
})

test('arguments nested too deeply pause', () => {
  const args = Array.from({ length: 100 }).reduce((inner) => ({ inner }), { command: 'ls' })
  expect(decide(call('run', args)).reason).toContain('nested too deeply')
})
