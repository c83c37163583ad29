export const MODEL = 'Xenova/all-MiniLM-L6-v2'

/** Pins are keyed by this name: raise its number with any change that can alter a verdict. */
export const LOCAL_JUDGE_NAME = `local:${MODEL}@1`
