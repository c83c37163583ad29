// Values that are no secret, even under the name of a credential.
import { fromUrl, fromXml } from './spellings.js'
import { isChosen, isScrambled, isWords } from './words.js'

const STATUS =
  /^(?:ok|yes|no|on|off|true|false|null|nil|nan|none|undefined|n\/a|(?:un|re)?set|sent|empty|blank|missing|present|absent|required|optional|(?:in)?valid|(?:in)?correct|wrong|weak|medium|strong|short|long|expired|revoked|rotated|(?:un)?changed|updated|saved|accepted|rejected|denied|failed|error|mismatch|enabled|disabled|configured|unknown|pending|pass(?:ed|ing)?|fail(?:s|ing)?|warn(?:ing)?|done|bad|critical|skip(?:ped)?|verified|compromised|breached|leaked|locked|created|deleted|success|failure|read|write|min|max|granted|refused|(?:in)?active|deprecated|suspended|exposed|hashed|encrypted|plaintext|generated|provided|match(?:es|ed)|reused|auto|manual|custom|never|always|high|low|fair|good|great|excellent|moderate|poor|(?:in)?secure|hidden|masked|redacted|removed|withheld|filtered|scrubbed|censored|sanitized|obfuscated|concealed|suppressed|string(?:\|(?:null|undefined))?|str|text|number|int|bool(?:ean)?|n?(?:var)?char\(\d+\)|(?:min|max)length|pattern|any|object|(?:too|not|is)(?:[-_ ]\p{L}+|short|long|weak|set|valid|found|empty))[.!]?$/iu

/** Such as the value of `REQUIRE_PASSWORD=enabled`. */
export const isStatus = (value: string): boolean => STATUS.test(value)

/** What has happened to a credential, or the label of its field. */
const STATE_OR_LABEL =
  /^(?:(?:dis)?allowed|blocked|omitted|approved|cleared|confirmed|modified|stored|supplied|entered|forgotten)$|^(?:Pass(?:word|phrase|code)|PASS(?:WORD|CODE)|Confirm|Repeat|use-credentials)$/

const MESSAGE_WORD =
  /\b(?:must|should|cannot|[a-z]+n['’]t|is|are|was|has|does|not|needs?|required|least|please|enter|char(?:acter)?s)\b/
/** What labels, stand-ins and commands have too. */
const LABEL_WORD =
  /\b(?:pass(?:word|phrase)?|key|token|secret|your|here|too|(?:in)?valid|missing|error|for|the|of|to|np[mx]|yarn|node|python|docker|make|psql|mysql|run|(?:ba)?sh)\b/i
const SENTENCE = new RegExp(
  String.raw`^\p{Lu}\p{Ll}*(?: [\p{L}\d',]+)+[.!?]?$|^Forgot(?:ten)?\?$|^(?=.* ).*${MESSAGE_WORD.source}`,
  'u',
)

/**
 * Whether several words are more likely a password than a message. In a setting, any plain words are. Elsewhere they
 * need a capital each, or a number at their end.
 */
export function isPassphrase(text: string, inSetting = false): boolean {
  const words = text.split(' ', 20)
  const isRandom = (word: string): boolean =>
    /^(?=.*[a-z])(?=.+[A-Z])[A-Za-z\d!@#$%^&*]{3,40}$/.test(word) && !isWords(word)
  if (isChosen(text) || (words.length > 1 && words.every(isRandom))) return true
  if (!/^\p{L}[\p{L}\d]{0,19}(?: [\p{L}\d]{1,20}){1,11}[!?]?$/u.test(text)) return false
  if (MESSAGE_WORD.test(text.toLowerCase()) || LABEL_WORD.test(text)) return false
  return inSetting ? isWords(words[0]!) : words.length > 2 && words.every((word) => /^(?:[A-Z][a-z]|\d)/.test(word))
}

/** Such as `min_length` or `ERR_TOO_SHORT`. */
const ERROR_CODE =
  /^(?=[a-z]+(?:[-_. |:/](?:[a-z]+|\d{1,3}))+$).*(?<![a-z])(?:err(?:ors?)?|validation|invalid|(?<=\/)(?:weak|wrong)|required|missing|(?:mis)?match|too|min(?:imum)?|max(?:imum)?|length|chars|digits?|symbols?|(?:upper|lower)case)(?![a-z])/i
/** Such as `errors.password.min8`. */
const MESSAGE_KEY = /^(?:errors?|validation|messages)(?:\.[a-zA-Z_]+\d{0,3})+$/
/** Such as `TokenExpiredError` or `passwordTooShort`. */
const ERROR_NAME =
  /^(?=[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$).*(?:Error$|Exception$|[Ii]nvalid|[Ee]xpired|[Mm]issing|Require[sd]|[Ww]eakPassword|Too[A-Z]|Mismatch)/
const PLACEHOLDER =
  /^(?:<.*>|\[.*\]|\([\p{L} /-]+\)?|([*_~-]{1,3})[\p{L} ]+\1|\{.*\}|\$\{.*|\$\([\w./<-]*(?:[ )].*)?|@[a-z._-]+@|#\{[\w.]+\}#?|__[a-z_]+__|\$[A-Z_]+\d?|\$[a-z_]+|%\w+%|%s|(?:\w{1,8}[-_])?your[-_ ][-_ a-z]*|(?:[\w-]{0,12}(?:\*{3,}|•{3,}|\.{3}|…)|(?:\w{1,8}[-_]){0,3}(?:x{4,}|redacted))[\w*•-]{0,4}|[^\p{L}\d]{0,3})$/iu

/** One sign over and over, between what may show of a secret's ends. */
const MASK = /^([^\p{L}\d\s])\1{3,}$|^[\w-]{0,12}([●█·])\2{3,}\w{0,4}$/u
/** What a template or a log has in the place of a secret. */
const BLANK_TO_FILL =
  /^\W?(?:[\w-]{1,16}[-_])?(?:REDACTED|MASKED|TODO|TBD|CHANGEME)(?:_[A-Z]+)?\W?$|^(?:API_?)?(?:KEY|TOKEN)$|^YOUR[A-Z]+$|^STRING_VALUE$|^[xX]{3}$|^\$encrypted\$$|^\[\*+REDACTED\*+]$|^(?i:(?:[a-z]{2,12}[-_]){0,4}(?:key|token|secret|password)(?:[-_]goes)?[-_]here)$|^(?i:(?:change|replace)[-_](?:me|this)|your(?:password|secret|token|(?:api)?key))$/

/** A count, a share, an amount, a version, a time, a date, a file, a link, a machine, a blockchain address or a variable. */
const FACT =
  /^(?:\d{1,3}(?:\+|-\d{1,3})?|[\d.]+%|[$€£]\d{1,3}(?:,\d{3})*(?:\.\d\d)?(?:\/[a-z]{2,5})?|\d{1,3}\/\d{1,3}|\d{1,4}(?:\/| of )\d{1,4} [a-z]+|E\d{3,4}|(?:ERR(?:OR)?|AUTH)[-_]\d{3,7}|KB\d{7}|\d{1,3}\.\d\d?|0\.\d+|-\d|v\d|O[Aa]uth ?\d\.\d|\d\d?:\d\d|CVE-\d{4}-\d+|(?:(?:Alt|Ctrl|Cmd|Shift)\+)+\w{1,3}|[\^~>=<v]{0,2}\d{1,3}(?:\.\d{1,3}){2,3}(?:-[a-z]+[.\d]*)?(?:\(@?[a-z][\w@/.()-]*)?|(?:id|type|src)=[a-z][\w=,./-]*|\d{1,3}(?:ms|[smhd])|\d{1,4}\+? (?:char(?:acter)?|second|minute|hour|day|week|month|year)s?|0x[\da-fA-F]{40}|\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?|[~.]{0,2}(?:\/[\w.-]+)+\.[a-z]{2,4}|https?:\/\/[a-z\d.:-]+(?:\/[a-z._-]{0,20})*|(?:process\.)?env[:.]\w+)$/
/** Such as `z.string().min(8)`, a pattern, or the selector `#password`. */
const CODE =
  /^[a-z$]\w*(?:\.[a-zA-Z]+(?:\([\w, ]*\))?)+(?<=\))$|^input\[[a-z]+=|^#(?:[a-z-]*(?:pass|pwd)[a-z-]*|(?:id|new|old|confirm)_password\d?|(?:login|sign-?(?:in|up))[-_]pw)$|^\^.*[}\]][+*]?\$$|^(?:var|local|secrets)\.[a-z_.]+$|^%env\(\w+\)%$/
/** A link without its scheme, or a telephone number. */
const CONTACT =
  /^(?:[a-z][a-z\d-]*\.)+(?:com|org|net|io|dev|app|test|example)(?:\/[a-z._-]*)*$|^(?:\+\d{1,3}|1-8\d\d)(?:-\d{3,4}){2,3}$/
/** The label of a password field, as a file of translations has it. */
const TRANSLATED =
  /^(?:Passwort|Kennwort|Contraseña|Senha|Palavra-passe|Wachtwoord|Hasło|Heslo|Jelszó|Parola|Şifre|Lösenord|Passord|Adgangskode|Salasana|Пароль|Парола)$/
/** Such as `API-Schlüssel` or `Clé API`. */
const API_LABEL = /^API[- ]\p{L}\p{Ll}{2,14}$|^\p{Lu}\p{Ll}{2,14}[- ]API$/u
/** Password fields do not take these scripts. */
const EAST_ASIAN = /^(?=.*\p{L})[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{P}\d ]+$/u
/** A label or a message in any script without capitals, such as Hindi. A word with a year may be a password. */
const CASELESS = /^(?=.*\p{Lo})(?!.*\d{3})(?:[\p{Lo}\p{Lm}\p{M}\p{P}\d ~]|API)+$/u

/** A status, a message or a stand-in, which is what a test is likely to be about. */
function saysSomething(value: string): boolean {
  return (
    value.length <= 200 &&
    !isPassphrase(value) &&
    ([
      MASK,
      BLANK_TO_FILL,
      STATUS,
      STATE_OR_LABEL,
      SENTENCE,
      ERROR_CODE,
      ERROR_NAME,
      MESSAGE_KEY,
      FACT,
      CODE,
      CONTACT,
      TRANSLATED,
      API_LABEL,
      EAST_ASIAN,
      CASELESS,
    ].some((kind) => kind.test(value)) ||
      (PLACEHOLDER.test(value) && !startsSoByChance(value)))
  )
}

/** A generated password may start like a stand-in, and even end like one. */
function startsSoByChance(value: string): boolean {
  // JSON is searched on its own.
  if (/^\[?\{"[\w-]+":/.test(value)) return false
  if (/^[$(][A-Za-z]{8,}$/.test(value) && /[a-z][A-Z]/.test(value) && !/[A-Z][a-z]{3}.*[A-Z]{2}/.test(value))
    return !isWords(value.slice(1))
  const hasOddSigns = /^(?!<%)(?!.* ).*[~^#@%&*!;+]\W*\w.*[~^#@%&*!;+]/.test(value) && /[A-Z]/.test(value)
  return /^[<[{$(%]/.test(value) && (isScrambled(value.replace(/['"`]/g, '!')) || (/^[<[{]/.test(value) && hasOddSigns))
}

/** Such a value, also where a form, a page or a shell has escaped it. */
export function isRemark(value: string): boolean {
  const isEncoded = /^(?=.*%)(?:[\w+.*~!()-]|%[\dA-F]{2})+$|&#?\w+;/i.test(value.slice(0, 600))
  // A password may have a plus too, so without other escapes it takes the words of a message.
  if (/^[A-Za-z]+(?:\+(?:[a-z]+|\d\d?)){1,30}$/.test(value) && (MESSAGE_WORD.test(value) || /^too\+/i.test(value)))
    return true
  if (saysSomething(value) || (isEncoded && saysSomething(fromXml(fromUrl(value.replaceAll('+', ' ')))))) return true
  return /^(?=.*\\)(?:[\w@%+=:,./•…-]|\\{1,8}[^\w\\]){1,200}$/.test(value) && saysSomething(value.replaceAll('\\', ''))
}

/** A trading pair, a few words that do not call themselves a key, an address on a blockchain, a path or a URL. */
export function isEveryday(value: string): boolean {
  if (/^[a-z]{0,3}\d?[A-Z]{2,6}(?:[-/][a-z]{0,3}\d?[A-Z]{2,6})+$/.test(value)) return true
  if (isWords(value))
    return !/^[a-z]+(?:-[a-z]+){3}|.(?:key|token|secret|pass|credential)|(?:key|token|secret|pass|credential)./i.test(
      value,
    )
  // Base64 may start with a slash too.
  if (/^\/(?=.*[A-Z])(?=.*\d)[A-Za-z\d/]{20,}$/.test(value) && !/^\/[A-Z]?[a-z]{3,}\//.test(value)) return false
  return /^0x[\da-f]{40}$|^(?:[~.]{0,2}\/|[a-z]:\\)[\w./\\-]*$|^[\w/-]+\.[a-z]{2,4}$|^https?:\/\/[^?@]*$/i.test(value)
}
