import type { RubricVerdict } from '../semantic/rubric.js'
import type { DriftVerdict, SemanticProbe } from '../semantic/types.js'

type Maybe<T> = T | undefined | Promise<T | undefined>

/** A scripted drift verdict. Only the score is needed. */
export type ScriptedDrift = Pick<DriftVerdict, 'similarityScore'> & Partial<DriftVerdict>

/** A scripted rubric verdict: a score, with or without a reason. */
export type ScriptedRubric = number | (Pick<RubricVerdict, 'score'> & Partial<RubricVerdict>)

/** A function that answers `undefined` leaves the question unscripted. */
export interface Scripts {
  drift?: (probe: SemanticProbe) => Maybe<ScriptedDrift>
  routing?: (prompt: string, candidates: { name: string; description: string }[]) => Maybe<string | null>
  rubric?: (output: unknown, rubric: string) => Maybe<ScriptedRubric>
}
