import { currentScope, scopeKey } from './scope.js'

/** Which trial of a test a scope runs, counted from 0. Each trial has its own verdicts and recordings. */
export const TRIAL = scopeKey<number>('trial')

/** Which row of a dataset a scope runs, after the rows of any dataset around it. */
export const ROW = scopeKey<number[]>('row')

/** 0 for the first trial, and for a test that runs once. */
export function currentTrial(): number {
  return currentScope().find(TRIAL) ?? 0
}
