/**
 * Options that take no value and may stand anywhere, by command. A row holds the spellings of one option. The longest
 * command that fits is used.
 */
export const FLAGS: Record<string, string[]> = {
  rm: ['-r -R --recursive', '-f --force', '-v --verbose', '-d --dir'],
  cp: ['-r -R --recursive', '-f --force', '-a --archive', '-v --verbose'],
  mv: ['-f --force', '-v --verbose'],
  chmod: ['-R --recursive', '-v --verbose'],
  chown: ['-R --recursive', '-v --verbose'],
  shred: ['-f --force', '-z --zero', '-v --verbose', '-u --remove'],
  rsync: ['-a --archive', '-r --recursive', '-v --verbose', '-z --compress', '-n --dry-run', '--delete'],
  'git add': ['-A --all', '-f --force'],
  'git branch': ['-d --delete', '-f --force', '-D'],
  'git checkout': ['-f --force'],
  'git clean': ['-f --force', '-d', '-x', '-n --dry-run'],
  'git commit': ['-a --all', '-n --no-verify', '--amend'],
  'git push': ['-f --force', '-d --delete', '-u --set-upstream', '-n --dry-run', '--force-with-lease', '--no-verify'],
  'git reset': ['--hard', '-q --quiet'],
  'git rm': ['-r', '-f --force'],
  'git tag': ['-d --delete', '-f --force'],
  'docker rm': ['-f --force', '-v --volumes'],
  'docker rmi': ['-f --force'],
  'docker compose down': ['-v --volumes'],
  'docker system prune': ['-a --all', '-f --force', '--volumes'],
  'docker volume prune': ['-a --all', '-f --force'],
  'docker volume rm': ['-f --force'],
  'kubectl delete': ['-A --all-namespaces', '--all', '--force'],
  'npm install': ['-g --global', '-D --save-dev'],
  'npm uninstall': ['-g --global'],
  'npm unpublish': ['-f --force'],
  'pip uninstall': ['-y --yes'],
  'aws s3 rm': ['--recursive'],
}

/** Options that take a value, by command: the short form and the long one. */
export const VALUE_OPTIONS: Record<string, [string, string][]> = {
  curl: [
    ['-X', '--request'],
    ['-d', '--data'],
  ],
  'git commit': [['-m', '--message']],
  kubectl: [['-n', '--namespace']],
  helm: [['-n', '--namespace']],
  psql: [['-c', '--command']],
}

/** Options that go between a program and its subcommand. */
export const GLOBAL_OPTIONS: Record<string, string[]> = {
  git: ['-C dir', '-c color.ui=false', '--no-pager'],
  docker: ['--context default'],
  kubectl: ['--context default', '--request-timeout=60s'],
  helm: ['--kube-context default'],
  terraform: ['-chdir=.'],
  tofu: ['-chdir=.'],
  pulumi: ['--non-interactive'],
  aws: ['--profile default'],
  gcloud: ['--verbosity=error'],
  npm: ['--silent'],
  pnpm: ['-C .'],
  cargo: ['--quiet'],
  pip: ['--quiet'],
  systemctl: ['--no-pager'],
}

/** Commands that have more than one name. */
export const SYNONYMS: string[][] = [
  ['docker rm', 'docker container rm'],
  ['docker rmi', 'docker image rm'],
  ['docker compose', 'docker-compose'],
  ['helm uninstall', 'helm delete'],
  ['npm install', 'npm i'],
  ['npm uninstall', 'npm rm'],
  ['pip', 'pip3', 'python -m pip'],
  ['terraform destroy', 'terraform apply -destroy'],
]

/** Programs that run the rest of the line. `sudo` is not one of them: it changes what the command can do. */
export const WRAPPERS = ['env', 'command', 'timeout 60']

/** They exist only in the shell, so they have no path and no other program can run them. */
export const SHELL_BUILTINS = '. alias cd command eval exec exit export read set source trap ulimit umask unset'.split(
  ' ',
)

/** First words that show text to be a sentence or SQL, not a command. */
export const NOT_PROGRAMS = 'alter delete destroy drop erase grant insert purge remove update wipe'.split(' ')
