export { newCommand, newWord } from './make.js'
export { MAX_DEPTH, MAX_LENGTH, parseShell } from './parse.js'
export { isFileRedirect, writesFile } from './redirects.js'
export type { ShellProblem, ShellRedirect, ShellWord, SimpleCommand } from './types.js'
