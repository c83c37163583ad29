export const GOLD_FILE_NAME = /^(triggers|trigger[-_]eval)\.(json|ya?ml)$/i
