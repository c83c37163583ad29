import { count } from '../core/text.js'
import { LEVELS } from './levels.js'
import type { SemanticProbeReport, SemanticProbeResult } from './types.js'

/** Sums up judged probes by the worst of them, so that good probes never outvote a bad one. */
export function aggregateResults(toolName: string, results: readonly SemanticProbeResult[]): SemanticProbeReport {
  const overallDrift = LEVELS.findLast((level) => results.some((result) => result.driftLevel === level)) ?? 'none'
  const violationCount = results.filter((result) => result.contractViolated).length
  const faults = results.filter((result) => result.fault !== undefined).length
  const checked = results.length > 0 && faults === 0
  const stable = checked && violationCount === 0 && (overallDrift === 'none' || overallDrift === 'low')
  const facts = [count(results.length, 'probe'), `worst drift ${overallDrift}`, count(violationCount, 'violation')]
  if (faults > 0) facts.push(`${faults} not run`)
  const status = stable ? 'stable' : checked ? 'unstable' : 'not run'
  const summary = `${toolName}: ${status} (${results.length > 0 ? facts.join(', ') : 'no probes'})`
  return { toolName, results, overallDrift, violationCount, stable, summary, completedAt: new Date().toISOString() }
}
