/** Where a plugin keeps its gold cases, from its root. `evals/`, `trigger-eval`, `trigger_eval` and YAML work too. */
export const TRIGGER_GOLD_FILE: string = 'eval/triggers.json'

export const GOLD_FILE_NAME = /^(triggers|trigger[-_]eval)\.(json|ya?ml)$/i
