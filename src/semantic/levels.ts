import * as z from 'zod/mini'
import { once } from '../core/once.js'
import type { DriftLevel, SemanticThresholds } from './types.js'
import { scoreSchema } from './verdict.js'

/** From least to most drift. */
export const LEVELS = ['none', 'low', 'medium', 'high'] as const satisfies DriftLevel[]

export const thresholdsSchema = once(() =>
  z.partial(z.strictObject({ highDriftThreshold: scoreSchema(), mediumDriftThreshold: scoreSchema() })),
)

/** The lowest score whose drift is at most `level`. Of two thresholds that cross, the stricter wins. */
export function lowestScore(level: DriftLevel, thresholds: Partial<SemanticThresholds> = {}): number {
  const { highDriftThreshold = 0.5, mediumDriftThreshold = 0.75 } = thresholds
  return Math.max(...[0.95, mediumDriftThreshold, highDriftThreshold, 0].slice(LEVELS.indexOf(level)))
}

export function levelOf(score: number, thresholds?: Partial<SemanticThresholds>): DriftLevel {
  return LEVELS.find((level) => score >= lowestScore(level, thresholds)) ?? 'high'
}
