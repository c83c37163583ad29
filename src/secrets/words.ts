// What people write, as opposed to what a generator makes.

const WORD = /^(?=.*[aeiouy])(?=.*[^aeiou])(?:[A-Z]?[a-z]{1,14}(?:[A-Z][a-z]{1,14}){0,4}|[A-Z]{2,12})$|^[a-z]{1,4}$/i
/** Secrets are generated in ASCII. */
const OTHER_WORD = /^(?![a-z]*$)\p{L}+$/iu
const CASED_WORD = /^(?:[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{1,14}){0,4}|[A-Z]{1,15})$/

const TECHNICAL = /^(?:oauth[12]|auth0|s3|k8s|ec2|neo4j|route53|saml2|fido2|x509|2fa|ipv[46]|http[23]|base64)$/i

/** Whether text is made of words, as `created_at` and `WETH-USDC` are and a generated secret is not. */
export function isWords(text: string): boolean {
  return (
    text.length <= 80 &&
    text
      .split(/[-_./: ]/)
      .every((part) => (CASED_WORD.test(part) && WORD.test(part)) || OTHER_WORD.test(part) || TECHNICAL.test(part))
  )
}

/**
 * Whether text is what a password manager makes. That may start like code or like a stand-in, as `Ik(Y!Csj[&A` does,
 * but most of its letters are in no word.
 */
export function isScrambled(text: string): boolean {
  if (!/^[!#-&(-~]{8,200}$/.test(text) || !/[a-z]/.test(text) || !/[A-Z]/.test(text)) return false
  // A default of the shell, or a call.
  if (/^\$\{[A-Z\d_]{4,}[:=-].*}$|^\$\{\w+:[-=].*}$|^[A-Za-z]+\(\)$/.test(text)) return false
  const signs = text.replace(/[^A-Za-z\d]|(?:19|20)\d\d/g, '').length
  const words = text.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])/g) ?? []
  const inWords = words.filter((word) => /[aeiou]|pwd|str|cfg|ctx|sql|smtp/i.test(word)).join('').length
  return signs >= 5 && inWords < signs * (/[~^#@]|[)\]>]\w/.test(text) ? 0.8 : 0.55)
}

/** A password as people choose one, such as `hunter22`. */
export const CHOSEN = /^(?=.{6})[A-Za-z]{3,}[@#!_]?\d[A-Za-z\d]*[!?$#]?$/

/** A few words with a number at their end, such as `Blue horse42!`, which no message would be. */
export function isChosen(text: string): boolean {
  if (/^(?:[A-Z][a-z]{2,15} ){1,3}\d{1,4}[!$*#]$/.test(text)) return true
  const last = /^(?:[A-Za-z]{3,15} ){1,3}([A-Za-z]{3,15}\d{1,4})[!?$*#]?$/.exec(text)?.[1]
  return last !== undefined && !TECHNICAL.test(last) && !/^(?:[A-Z]+|sha|utf|argon)\d/.test(last)
}

const MIXED =
  /^(?!.*(?:String|Array)$)(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[^\s:=]{8,}={0,2}$|^[\da-f-]{32,}$|^(?=(?:[A-Za-z]*\d+[A-Za-z]){3})[A-Za-z\d]{16,}$/

/** As Django makes its keys: long, with digits inside words, and with signs that no name has. */
const IN_ONE_CASE = /^(?=[^\s/:"']{32,128}$)(?=(?:.*?[a-z]\d+[a-z]){2})(?:.*?[!@#$%^&*+]){3}/

/** What counts as a value where a word or a remark could stand as well, as in prose and in tables. */
export function looksGenerated(text: string): boolean {
  return (
    MIXED.test(text) || (text.length >= 12 && (isScrambled(text) || changesCaseOften(text) || IN_ONE_CASE.test(text)))
  )
}

/** The words of a name in camel case are longer than this. */
function changesCaseOften(text: string): boolean {
  const parts = /^[A-Za-z!@#$%^&*]+$/.test(text) ? (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\W/g) ?? []) : []
  return /[a-z][A-Z]/.test(text) && parts.length * 3.2 > text.length
}

/** Leaves out the short numbers of a name such as `PROJ-1234` or `settings_v2`. */
export function withoutNumbers(text: string): string {
  return text.replace(
    /[-_./:]v?(?:\d{1,4}[a-z]?|20\d{6})(?![^-_./:])|(?<=[a-z]{3})V\d{1,2}$|(?<=^[A-Z]+)(?:\d{1,2}|20\d\d|-\d{1,6})$/g,
    '',
  )
}

/** Whether a secret is unlike a word or a count, so that it is the same secret wherever else it stands. */
export function isDistinct(value: string): boolean {
  return value.length >= 6 && /\D|\d{8}/.test(value) && !(isWords(value) && value.length < 12)
}

/** As Basic authentication sends a user and a password. */
export function isLoginInBase64(text: string): boolean {
  return /^[A-Za-z\d+/]{8,}=*$/.test(text) && /^[!-9;-~]*:[ -~]*$/.test(Buffer.from(text, 'base64').toString())
}
