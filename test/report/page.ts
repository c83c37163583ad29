import { JSDOM } from 'jsdom'
import { htmlReport } from '../../src/report/html/index.js'

/** The parsed report, with shorthands for the elements and the texts that match a selector. */
export function page(...runs) {
  const { document } = new JSDOM(htmlReport(runs)).window
  const all = (selector) => [...document.querySelectorAll(selector)]
  return { all, texts: (selector) => all(selector).map((node) => node.textContent) }
}
