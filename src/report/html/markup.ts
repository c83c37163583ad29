import { visible } from '../display.js'

/** HTML that is safe to put in the page. Only `h` and `trusted` make it. */
export interface Markup {
  readonly html: string
  readonly length: number
}

export type Content = Markup | string | number | false | undefined | readonly Content[]

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

/** A template in which every value is text unless it is `Markup`. Line breaks in the template itself are dropped. */
export function h(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return trusted(parts.reduce((html, part, index) => html + part.replace(/\n */g, '') + render(values[index]), ''))
}

/** For the package's own constants. */
export function trusted(html: string): Markup {
  return { html, length: html.length }
}

function render(content: Content): string {
  if (content == null || content === false) return ''
  if (typeof content !== 'object') return visible(String(content)).replace(/[&<>"']/g, (found) => ENTITIES[found]!)
  return 'html' in content ? content.html : content.map(render).join('')
}
