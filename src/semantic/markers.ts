/** Without it, a judge would take an output that leaks a key for one that withholds it. */
export function markerNote(prompt: string): string {
  if (!prompt.includes('[redacted')) return prompt
  return `${prompt}\n\nEach [redacted…] stands for a secret that the text really showed. Different markers are different secrets.`
}
