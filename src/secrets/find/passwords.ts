// Passwords that only their place gives away: in URLs, connection strings and commands.
import { valueTest } from '../names.js'
import { type Found, secretsIn } from '../rules.js'
import { anyOf } from '../spans.js'
import { fromUrl } from '../spellings.js'

/** Each has the password in its one group, at its end. */
const PLACES = new RegExp(
  anyOf([
    // Git and some APIs take a token as the user.
    /:\/\/([\w-]{20,256})(?=:(?:x-oauth-basic|[xX]|api_token)?@)/,
    // A port may be followed by other fields, one of which has an at sign.
    /:(?:\\*\/){2}[^\s:/?#",;|]{0,256}:(?!\d{2,5}[,;|)\]>'])([^\s/?#"]{1,4096})(?=@(?!sha256:))/,
    // People forget to encode these signs. After `http`, they would start a path.
    /:\/\/(?<=(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/)[\w.-]{0,256}:(?!\d+[/?,;|])([^\s"@]{1,256})(?=@\w)/,
    /:([^\s:"'`]{1,256})(?=@tcp\()/,
    /:(?<=(?:^|[\s="'])\w{1,64}:)([^\s:/@"'`]{6,256})(?=@[a-z][\w.-]{0,200}:\d{2,5}\/[a-z])/,
    /:\/\/([\w-]{32,256}|(?=[A-Za-z]{0,30}\d+[A-Za-z]+\d)[A-Za-z\d]{16,31})(?=@)/,
    /[?&](?:sig|X-Amz-Signature)=([\w%+/=-]{16,})/,
    /\/(?:bot\d{6,12}:|api\/webhooks\/\d{15,22}\/)([\w-]{30,})/,
    // These leave out Docker's `-u 1000:1000` and `-p3306:3306`, and the flags of other programs that start with `-p`.
    /curl [^\n]{0,400}?(?<= )(?:-u|--user) {1,40}["']?(?!\d{1,5}:\d{1,5}(?![^\s"'\\]))[^\s:]{1,256}:([^\s"'\\]+)/,
    /(?:mysql(?:dump|admin)? [^\n|;&]{0,400}?(?<= )-p(?!rint|rune|(?:erm|ath|arallel=\d+|[\d.]+(?::\d{2,5}){1,2})(?![^\s"'\\]))|sshpass {1,40}-p {0,40}|(?:docker|podman|az|oc) {1,40}login [^\n|;&]{0,400}?(?<= )-p {1,40})["']?([^\s"'`\\]+)/,
    /(?:redis-cli [^\n|;&]{0,400}?(?<= )-a|requirepass| -(?:store|key)pass) {1,40}["']?([^\s"'`\\]+)/,
    /(?:auth=|BasicAuth)\(\\*["'][^\s"']{1,256}["'], ?\\*["']([^\s"'\\]+)/,
    /Basic .{0,40}?(?:btoa|Buffer\.from|b64encode)\(b?\\*["'][\w.@-]{1,64}:([^\s"'\\]+)/,
    /(?:sqlplus |jdbc:oracle:thin:)\w{1,128}\/(?:\\*")?([^\s"]{0,255}[^\s"\\])(?=(?:\\*")?@(?![^\s"]*"@))/,
    /(?:\.(?:fill|type)\([^\n,]{0,60}[Pp]assword[^\s,]{0,6}, |[Pp]assword\\*["']\)\.(?:fill|type|send_?[Kk]eys)\()\\*["']([^\s"'\\]+)/,
    /[Pp]assword\\*"]=>(?:\s|\\+n){1,40}string\(\d{1,3}\) \\*"([^\s"\\]+)/,
    /(?:mongo(?:sh|dump|restore) [^\n|;&]{0,400}?(?<= )-p|sqlcmd [^\n|;&]{0,400}?(?<= )-P|ldap[a-z]{3,6} [^\n|;&]{0,400}?(?<= )-w|gh secret set [^\n|;&]{0,400}?(?<= )(?:--body|-b)) {1,40}\\*["']?([^\s"'`\\]+)/,
    /ConvertTo-SecureString (?:-String )?\\*["']([^\s"'\\]+)/,
    /textbox \\*"Password\\*"(?: \[[\w=]{1,20}]){0,4}: ([^\s"\\]+)/,
    // A line of .pgpass.
    /:5432:[\w*-]{1,64}:[\w*-]{1,64}:([^\s"\\]+)/,
    /WIFI:(?:[A-Z]:[^;\n]{0,64};){0,3}P:([^\s;"\\]+)/,
    /<input [^<>]{0,200}?type=\\*"password\\*"[^<>]{0,300}? value=\\*"([^\s"\\]{1,256})(?=\\*")/,
    // Here the name comes last.
    / value=\\*"([^\s"\\]{1,256})(?=\\*"[^<>]{0,200}? (?:name|key)=\\*"[\w.:]{0,60}[Pp]assword\\*")/,
    /[Uu]se [`"']?(?=\S{0,40}\d)([^\s`"'\\]{8,256})(?=[`"']? as (?:the|your) password)/,
    /echo \\*["']?([^\s"'\\]{1,256})(?=\\*["']? \|[^\n|]{0,200}--password-stdin)/,
    /(?:IDENTIFIED BY|PASSWORD) '((?:[^\s']|''){1,256})(?=')/,
    /machine \S{1,256}\s{1,9}login \S{1,256}\s{1,9}password ([^\s"\\]+)/,
  ]),
  'g',
)

/** A program and its arguments, as code and YAML list them. */
const ARGUMENTS = /\[(?=[^[\]]{1,2000}["']-)[^[\]]{1,2000}]/g

export function findPasswords(text: string): Found[] {
  const asCommands = text.replace(ARGUMENTS, asCommandLine)
  return [...findInPlaces(text), ...(asCommands === text ? [] : findInPlaces(asCommands))]
}

const asCommandLine = (list: string): string =>
  list.replace(/\\*["'],(?:\s|\\+n){0,30}\\*["']/g, ({ length }) => ' '.repeat(length))

/** Those in one argument, after the `lead` of its command line. */
export function findInArgument(argument: string, lead: string): Found[] {
  return findInPlaces(lead + argument)
    .map((one) => ({ ...one, start: one.start - lead.length, end: one.end - lead.length }))
    .filter(({ start }) => start >= 0)
}

function findInPlaces(text: string): Found[] {
  // Most text has no match, and `matchAll` would copy the pattern for each.
  if (text.search(PLACES) < 0) return []
  return [...text.matchAll(PLACES)].flatMap((match) => {
    const [{ 0: all, index }, value] = [match, match.findLast(Boolean)!]
    if (/^(?:pass(?:word)?|pwd|value)$/i.test(value)) return []
    return secretsIn(
      all[0] === ':' ? fromUrl(value) : value,
      valueTest('password')!,
      index + all.length - value.length,
      value,
    )
  })
}
