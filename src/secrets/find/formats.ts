// Secrets that their shape gives away, wherever they stand. The prefixes are those that each provider publishes.
import { isLoginInBase64, isWords, looksGenerated } from '../words.js'

const FORMATS = {
  'OpenAI, Anthropic, OpenRouter, DeepSeek': /sk-[\w-]{20,}/,
  'Stripe, Clerk': /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}=*/,
  GitHub: /gh[pousr]_\w{30,}|github_pat_\w{30,}/,
  GitLab: /gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w+)*/,
  AWS: /A[KS]IA[\dA-Z]{16}|ABSK[A-Za-z\d+/]{60,}=*/,
  Google: /AIza[\w-]{35}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{24,}/,
  Slack: /(?:xox[abeprs]|xapp)-[\w-]{20,}|hooks\.slack\.com\/services\/\w+\/\w+\/\w{20,}/,
  'Hugging Face, Groq, Replicate, npm': /(?:hf|gsk|r8|npm)_[A-Za-z\d]{30,}/,
  'xAI, Perplexity, NVIDIA, Tavily, PyPI': /(?:xai|pplx|nvapi|tvly|pypi)-[\w-]{30,}/,
  'Pinecone, LangSmith, Supabase, Linear': /(?:pcsk|lsv2_(?:pt|sk)|sbp|sb_secret|lin_api)_[\w-]{30,}/,
  'Shopify, DigitalOcean, Databricks': /(?:shp(?:at|ca|ss)_|do[por]_v1_|dapi)[\da-f]{32,}/,
  'SendGrid, Vault': /SG\.[\w-]{22}\.[\w-]{43}|hv[sb]\.[\w-]{24,}/,
  JWT: /(?<![\w-]{2}-)eyJ[\w-]{8,2000}\.[\w-]{2,}\.[\w-]*/,
  'HTTP authorization': /[Bb]earer (?:\d{1,12}\|)?[\w.~+/-]{12,}(?::[\da-f]{32}|=*)|Basic [A-Za-z\d+/]{8,}=*/,
  // As kubeconfig files and Kubernetes secrets hold one.
  'PEM in base64': /LS0tLS1CRUdJTi[A-Za-z\d+/]{40,}=*/,
  // With no last line, the lines of base64 that follow the first, also after the prefix of grep or a log.
  PEM: /-{0,5}BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){40,16000}-{5,6}END [A-Z\d ]{11,40}-{0,5}|(?:(?:\s|\\+[nr]){1,40}(?:(?:Proc-Type|DEK-Info): [\w,-]{1,80}|-?[A-Za-z\d+/=]{16,}|[^\n\\]{1,100}?[-:| ](?=[a-z\d+/]{0,40}[A-Z])[A-Za-z\d+/]{64,76}(?![^\s\\"]))){1,400})/,
}

/** Every format has one of these. Looking for them first spares most text the whole table. */
const SIGN = /[_.-][\w+/-]{12}|A(?:[KS]IA|BSK|Iza)|dapi|eyJ|LS0t|(?:earer|Basic|BEGIN) /

/** A key starts a word, or follows an escape of JSON, of a URL or of a terminal. */
const KEY_FORMAT = new RegExp(
  `(?<=^|[^A-Za-z\\d]|\\\\[nrt]|%[\\dA-F]{2}|[[;]\\d{1,3}m)(?:${Object.values(FORMATS)
    .map(({ source }) => source)
    .join('|')})`,
  'g',
)

/** The last lines of a private key, as `tail` or a chunk of a document has them. */
const PEM_END =
  /(?<=(?<![A-Za-z\d+/=\\])((?:[A-Za-z\d+/=]{1,76}(?:\r?\n|(?:\\+r)?\\+n)){1,200}))-----END [A-Z ]{0,20}PRIVATE KEY/g

function findKeyEnds(text: string): { key: string; index: number }[] {
  if (!text.includes('-----END ') || text.includes('BEGIN ')) return []
  return Array.from(text.matchAll(PEM_END), ({ 1: key, index }) => ({ key: key!, index: index - key!.length })).filter(
    ({ key }) => key.length > 40,
  )
}

export function findKeys(text: string): { key: string; index: number }[] {
  return [...findWholeKeys(text), ...findKeyEnds(text)]
}

function findWholeKeys(text: string): { key: string; index: number }[] {
  return (SIGN.test(text) ? [...text.matchAll(KEY_FORMAT)] : []).flatMap(({ 0: found, index }) => {
    // Markdown's emphasis is no part of the key.
    const key = text[index - 1] === '_' ? found.replace(/_{1,2}$/, '') : found
    return isKey(key) ? { key, index } : []
  })
}

/** Tells a key from a slug, a word or a mask that only starts like one. */
function isKey(found: string): boolean {
  if (/x{12}|X{12}/.test(found) && found.length < 200) return false
  if (found.startsWith('LS0t')) return Buffer.from(found.slice(0, 60), 'base64').includes('PRIVATE KEY')
  if (found.startsWith('Basic ')) return isLoginInBase64(found.slice(6))
  if (/^bearer /i.test(found)) return found.length < 27 ? looksGenerated(found.slice(7)) : !isWords(found.slice(7))
  if (/^(?:sk-(?:ant|proj)-|xox)/.test(found)) return /[A-Za-z\d]{16}|\d{6}/.test(found)
  const parts = found.split('-')
  const isSlug =
    parts.length > 2 && parts.every((part) => /^(?:[A-Z]?[a-z]{0,23}\d{0,4}|\d{1,10}|[A-Z]{1,6})$/.test(part))
  return !isSlug && (!found.startsWith('sk-') || /[A-Za-z\d]{16}|-[\da-f]{12}_?$/.test(found) || looksGenerated(found))
}
