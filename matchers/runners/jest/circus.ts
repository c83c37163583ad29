// Jest has no public way to ask which test is running or how the file went. This is all that we read of its state.
import { SUPPORTED } from '../internals.js'

export interface CircusTest {
  type: 'test'
  name: string
  parent: CircusBlock
  concurrent: boolean
  failing: boolean
  mode?: 'skip' | 'only' | 'todo'
  status: 'done' | 'skip' | 'todo' | null
  errors: unknown[]
  timeout?: number
  fn: (this: unknown, ...args: unknown[]) => unknown
}

interface CircusBlock {
  type: 'describeBlock'
  name: string
  parent?: CircusBlock
  children: (CircusBlock | CircusTest)[]
  hooks: { type: string; fn: unknown; asyncError?: Error; parent?: CircusBlock; ours?: true }[]
}

export interface CircusState {
  rootDescribeBlock: CircusBlock
  currentlyRunningTest: CircusTest | null
  hasFocusedTests: boolean
  testNamePattern: RegExp | null
  testTimeout: number
  unhandledErrors: unknown[]
}

export function circusState(): CircusState {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL')
  if (key) return (globalThis as unknown as Record<symbol, CircusState>)[key]!
  throw new Error(
    `expect-agent/jest needs jest's default test runner, jest-circus. List it in setupFilesAfterEnv, not setupFiles. ${SUPPORTED}`,
  )
}

export function testsOf(block: CircusBlock): CircusTest[] {
  return block.children.flatMap((child) => (child.type === 'test' ? child : testsOf(child)))
}

/** As jest names it in a snapshot key. */
export function fullName({ name, parent }: CircusTest | CircusBlock): string {
  return parent?.parent ? `${fullName(parent)} ${name}` : name
}

/** Moves a top-level hook behind the others of its type. Jest has listed the hook objects by now, so they trade contents. */
export function runLast({ rootDescribeBlock: { hooks } }: CircusState, fn: unknown): void {
  const type = hooks.find((hook) => hook.fn === fn)?.type
  const peers = hooks.filter((hook) => hook.type === type)
  const contents = peers.map((hook) => ({ ...hook })).sort((a, b) => Number(a.fn === fn) - Number(b.fn === fn))
  peers.forEach((hook, at) => Object.assign(hook, contents[at]))
}

/** `beforeEach` and `afterEach` themselves refuse once the run has started. The hook is outermost. */
export function addHook(
  { rootDescribeBlock: parent }: CircusState,
  type: 'beforeEach' | 'afterEach',
  fn: () => unknown,
): void {
  parent.hooks[type === 'beforeEach' ? 'unshift' : 'push']({ type, fn, parent, asyncError: new Error(), ours: true })
}

/** Whether the user has a `beforeEach` or an `afterEach`. The first one at the top is jest's own. */
export function hasEachHook(block: CircusBlock): boolean {
  const hooks = block.hooks.filter(({ type, ours }) => type.endsWith('Each') && !ours)
  return (
    hooks.length > (block.parent ? 0 : 1) || block.children.some((child) => child.type !== 'test' && hasEachHook(child))
  )
}

/** Has `around` call the test's function. Jest reads `length` to know whether the test takes a `done` callback. */
export function aroundTest(test: CircusTest, around: (run: () => unknown) => unknown): void {
  const { fn } = test
  // Jest drives a generator itself, and would not know one that was wrapped.
  if (isGenerator(test)) return
  test.fn = function (...args) {
    return around(() => fn.apply(this, args))
  }
  Object.defineProperty(test.fn, 'length', { value: fn.length })
}

/** Calls `listener` the moment that jest gives this attempt at the test its first error. */
export function onFirstError({ errors }: CircusTest, listener: () => void): void {
  const push = (...added: unknown[]): void => {
    Reflect.deleteProperty(errors, 'push')
    errors.push(...added)
    listener()
  }
  Object.defineProperty(errors, 'push', { value: push, configurable: true })
}

export function isGenerator({ fn }: CircusTest): boolean {
  return fn.constructor.name.includes('Generator')
}
