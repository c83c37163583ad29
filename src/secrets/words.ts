// What people write, as opposed to what a generator makes.

const WORD = /^(?=.*[aeiouy])(?=.*[^aeiou])(?:[A-Z]?[a-z]{1,14}(?:[A-Z][a-z]{1,14}){0,4}|[A-Z]{2,12})$|^[a-z]{1,4}$/i
/** Secrets are generated in ASCII. */
const OTHER_WORD = /^(?![a-z]*$)\p{L}+$/iu
const CASED_WORD = /^(?:[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{1,14}){0,4}|[A-Z]{1,12})$/

/** Whether text is made of words, as `created_at` and `WETH-USDC` are and a generated secret is not. */
export function isWords(text: string): boolean {
  return (
    text.length <= 80 &&
    text.split(/[-_./: ]/).every((part) => (CASED_WORD.test(part) && WORD.test(part)) || OTHER_WORD.test(part))
  )
}

/**
 * Whether text is what a password manager makes. That may start like code or like a stand-in, as `Ik(Y!Csj[&A` does,
 * but most of its letters are in no word.
 */
export function isScrambled(text: string): boolean {
  if (!/^[!#-&(-~]{8,200}$/.test(text) || !/[a-z]/.test(text) || !/[A-Z]/.test(text)) return false
  const signs = text.replace(/[^A-Za-z\d]/g, '').length
  const words = text.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])/g) ?? []
  const inWords = words.filter((word) => /[aeiou]|pwd|str|cfg|ctx|sql|smtp/i.test(word)).join('').length
  return signs >= 5 && inWords < signs * (/[~^#@]|[)\]>]\w/.test(text) ? 0.8 : 0.55)
}
