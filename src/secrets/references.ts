// Values that say which secret is meant, or how it is used, and are not the secret.

const FAMILY =
  /[hrep]s(?=256|384|512)|a(?=(?:128|192|256)[gck])|p(?=-?(?:256|384|521))|x(?=25519|448)|(?:ed|curve)(?=25519|448)|ssh(?=-)|aes|rsa(?:ssa|es)?|ec(?:dsa|dh)|eddsa|x?chacha|hmac|sha(?=-?\d)|md(?=5)|pbkdf|hkdf|argon(?=2)|[bs]crypt|secp|ml-?(?:dsa|kem)/
const SIZE = /(?<!\d)(?:[1-5]|20|44|65|87|128|192|224|256|384|448|512|521|768|1024|1305|2048|3072|4096|25519)/
const MODE = /gcm|cbc|ctr|kw|oaep|pss|pkcs|poly|sha|with|rsa|ecdsa|ed|[he]s|nistp|id|[adikprv]/
/** Such as `RS256`, `AES-256-GCM` or `argon2id`. */
const ALGORITHM = new RegExp(`^(?:${FAMILY.source})(?:[-_+/ ]?(?:${SIZE.source}|${MODE.source})){0,8}$`, 'i')

/** How secret managers name their entries. */
const ADDRESS =
  /^(?:arn:aws[\w-]*:(?:secretsmanager|kms|ssm):|(?:op|vault|sm|awskms|gcpkms|file):\/\/|vault:(?=[a-z]+\/))[\w./:#-]+$/

const VARIABLE = /^(?:[A-Z]{1,12}\d?_){1,6}(?:KEY|TOKEN|SECRET|PASSWORD)$/

const PART = /^(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,12})\d{0,2}$|^\d{1,8}$|^k8s$/
const NUMBER = /^v?\d{1,8}$/
/** What the names of keys are made of. None says "secret" or "test", as a weak password or a dummy would. */
const KNOWN_WORD =
  /^(?:prod(?:uction)?|stag(?:e|ing)|dev(?:elopment)?|qa|uat|sandbox|primary|secondary|main|backup|current|previous|next|latest|old|new|db|database|replica|cache|api|app|web|service|signing|encryption|jwt|tls|kms|key|kid|cert|creds|credentials|eu|us|east|west)\d{0,2}$/i

/** As Kubernetes names its secrets and their entries, unless it starts as a weak password or a dummy would. */
export const RESOURCE =
  /^(?!my-|super|top-|very|the-|some-|not-|test|dummy|fake|mock|ci-|dev-)(?:(?:[a-z]{2,15}|(?:postgres|pg|mysql|mongo|redis|o?auth)\d{1,2}|k8s|s3)-){1,3}(?:secrets?|password|credentials|db|tls|auth)(?:-v\d{1,2})?$/

/** The parts of a value, if each is a word or a number. */
function partsOf(value: string): string[] {
  const parts = value.length <= 200 ? value.split(/[-_./\\]+/).filter(Boolean) : []
  return parts.every((part) => PART.test(part)) ? parts : []
}

/** Base64 has slashes too, so a short value with capitals and no other sign is no path. */
function isPath(value: string): boolean {
  const words = partsOf(value).filter((part) => /^[a-z]{2}/i.test(part))
  return words.length >= 2 && (!/[A-Z]/.test(value) || /[-_.\\]|.{16}/.test(value))
}

/** An algorithm, a variable's name, an entry of a secret manager, or a path. Nobody takes one as a password. */
export function isReference(value: string): boolean {
  if (value.length > 200) return false
  return (
    ALGORITHM.test(value) ||
    ADDRESS.test(value) ||
    VARIABLE.test(value) ||
    /^id_(?:rsa|ecdsa|ed25519)\w{0,20}$/.test(value) ||
    /^(?:~|\$HOME|\.{1,2}|\/(?:home|root|etc|var|usr|opt|run|srv|mnt|tmp|app|Users))(?:\/[\w.-]+)+\/?$|^\/[a-z-]{4,}$/.test(
      value,
    ) ||
    (/^(?:[~.]{0,2}\/|[a-z]:\\)|\/[\w-]+\.[a-z]{3,4}$/i.test(value) && isPath(value.replace(':', '')))
  )
}

/** Such as `prod/db-1`, `signing.pem` or `key-2024-01`. A password could look like this, and a key would not. */
export function isKeyName(value: string): boolean {
  if (/\/|\.(?:pem|key|p8|p12|pfx|jwks?|json)$/.test(value) && isPath(value)) return true
  const parts = partsOf(value)
  return parts.every((part) => KNOWN_WORD.test(part) || NUMBER.test(part)) && parts.some((part) => /\D/.test(part))
}

/** Such as `billing-stripe-prod-2`, which has other words too. */
export function mayBeKeyName(value: string): boolean {
  return !/secret|pass/i.test(value) && partsOf(value).some((part) => KNOWN_WORD.test(part) || /^v\d+$/.test(part))
}

/** Such as `src/v1`, `AZ-900` or `RN,BSN`: several words and numbers in one case, none of which is a year or says "secret". */
export function isCompound(value: string): boolean {
  const parts = value.split(/[-_./,]/)
  const isPart = (part: string): boolean => /^(?:[a-z]+\d{0,4}|[a-z]\d{1,2}[a-z]|\d{1,4})$/i.test(part)
  const isPlain = !/[a-z]/.test(value) || !/[A-Z]/.test(value) || /^[A-Za-z]{2,4}(?:,[A-Za-z]{2,4})+$/.test(value)
  return parts.length > 1 && parts.every(isPart) && isPlain && !/secret|pass|(?:19|20)\d\d/i.test(value)
}
