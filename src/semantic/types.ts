/** A model that answers judge prompts. The engine never calls a model by any other route. */
export interface SemanticProbeAdapter {
  /** Names the judge in messages and pins. Change it when the model changes, so that verdicts are asked again. */
  readonly name: string
  /** Sends the whole prompt and returns the model's reply as text. */
  evaluate(prompt: string): Promise<string>
}

/** The scores at which drift becomes `high` and `medium`. */
export interface SemanticThresholds {
  /** A score below this is `high` drift. Default: 0.5. */
  readonly highDriftThreshold: number
  /** A score below this is `medium` drift. Default: 0.75. */
  readonly mediumDriftThreshold: number
}

/** How `evaluateProbe` and `evaluateProbes` judge. */
export interface SemanticProbeConfig {
  /** The judge. */
  readonly adapter: SemanticProbeAdapter
  /** Replaces the default thresholds. */
  readonly thresholds?: Partial<SemanticThresholds>
  /** Probes judged at once. Default: 16. */
  readonly concurrency?: number
  /** Keeps each reply in `rawResponse`. */
  readonly includeRawResponses?: boolean
}

/** What a tool promises, for the judge to hold its output to. */
export interface ProbeContractContext {
  /** What the tool does. */
  readonly description: string | undefined
  /** The tool changes nothing. */
  readonly readOnly: boolean
  /** The tool may destroy data. */
  readonly destructive: boolean
  /** Rules that every output must keep. With any, even an unchanged output is judged. */
  readonly systemRules: readonly string[]
  /** The fields that an output has. */
  readonly schemaKeys: readonly string[]
}

/** One comparison of a tool's output with a known good one. */
export interface SemanticProbe {
  /** Unique: `tool::action::…`. */
  readonly id: string
  /** The tool under test. */
  readonly toolName: string
  /** The tool's action. */
  readonly actionKey: string
  /** What the probe tests, in words. */
  readonly description: string
  /** The arguments that the tool was called with. */
  readonly input: Record<string, unknown>
  /** The known good output. */
  readonly expectedOutput: unknown
  /** The output now. */
  readonly actualOutput: unknown
  /** What the tool promises. */
  readonly contractContext: ProbeContractContext
}

/** How far a meaning has moved: `none` from a score of 0.95, and the rest by `SemanticThresholds`. */
export type DriftLevel = 'none' | 'low' | 'medium' | 'high'

/** What a judge says of one probe. */
export interface DriftVerdict {
  /** From 0, unrelated, to 1, the same meaning. */
  readonly similarityScore: number
  /** Whether the output breaks the contract. */
  readonly contractViolated: boolean
  /** How it breaks the contract. */
  readonly violations: readonly string[]
  /** The judge's reason. */
  readonly reasoning: string
}

/** A judged probe. */
export interface SemanticProbeResult extends DriftVerdict {
  /** The probe that was judged. */
  readonly probe: SemanticProbe
  /** The score as a level. */
  readonly driftLevel: DriftLevel
  /** The reply, when `includeRawResponses` is set. */
  readonly rawResponse: string | null
  /** When it was judged, in ISO 8601. */
  readonly evaluatedAt: string
  /** Why there is no verdict. When set, the score is a stand-in, and the probe is never stable. */
  readonly fault?: string
}

/** Several judged probes. */
export interface SemanticProbeReport {
  /** The tool under test. */
  readonly toolName: string
  /** One for each probe, in order. */
  readonly results: readonly SemanticProbeResult[]
  /** The worst probe's drift. */
  readonly overallDrift: DriftLevel
  /** How many probes broke their contract. */
  readonly violationCount: number
  /** There was a probe, the worst drift is `none` or `low`, and there is no violation and no fault. */
  readonly stable: boolean
  /** One line for people. */
  readonly summary: string
  /** When the report was made, in ISO 8601. */
  readonly completedAt: string
}

/** What a judge says of an output against a rubric. */
export interface RubricVerdict {
  /** From 0, not met, to 1, fully met. */
  readonly score: number
  /** The judge's reason. */
  readonly reasoning: string
}
