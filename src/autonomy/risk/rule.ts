/** Whether text can be a rule's `match`. */
export function isRuleText(text: string): boolean {
  return /^\w/.test(text)
}
