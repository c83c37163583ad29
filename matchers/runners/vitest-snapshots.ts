import type { SnapshotSlot } from '../session.js'
import { unwrapSnapshot, wrapSnapshot } from './snapshot-text.js'

interface Probe {
  data: string | undefined
  markAsChecked(): void
}

/** The part of vitest's `SnapshotState` that lets a comparison be async. */
export interface VitestSnapshots {
  snapshotUpdateState: SnapshotSlot['mode']
  probeExpectedSnapshot(options: { testId: string; testName: string }): Probe
  processDomainSnapshot(options: {
    testId: string
    received: string
    expectedSnapshot: Probe
    matchResult: { pass: boolean }
  }): unknown
}

export function claimVitestSnapshot(state: VitestSnapshots, testId: string, testName: string): SnapshotSlot {
  const expectedSnapshot = state.probeExpectedSnapshot({ testId, testName })
  expectedSnapshot.markAsChecked()
  const settle = (received: string, pass: boolean): void =>
    void state.processDomainSnapshot({ testId, received, expectedSnapshot, matchResult: { pass } })
  return {
    stored: unwrapSnapshot(expectedSnapshot.data),
    mode: state.snapshotUpdateState,
    keep: () => settle(expectedSnapshot.data!, true),
    replace: (text) => settle(wrapSnapshot(text), false),
  }
}
