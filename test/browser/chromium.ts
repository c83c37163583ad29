import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'

const ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

function executable() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const paths = ['chromium', 'chromium-browser'].flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = process.env.CHROMIUM || paths.find((path) => existsSync(path))
  if (!found) throw new Error('Chromium was not found. Put it on PATH, or set CHROMIUM to its path.')
  return found
}

/** Starts Chromium for the test file, and returns the function that opens HTML from disk, as a reader would. */
export function useChromium() {
  let browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: executable(), args: ARGS })
  })
  afterAll(() => browser?.close())

  return async (html, options = {}) => {
    const folder = mkdtempSync(join(tmpdir(), 'expect-agent-report-'))
    const file = join(folder, 'report.html')
    writeFileSync(file, html)
    const page = await browser.newPage(options)
    const [requests, errors, crashes] = [[], [], []]
    page.on('request', (request) => requests.push(request.url()))
    page.on('console', (message) => errors.push(message.text()))
    page.on('pageerror', (error) => crashes.push(error))
    onTestFinished(async () => {
      await page.close()
      rmSync(folder, { recursive: true })
      expect(crashes).toEqual([])
    })
    await page.goto(pathToFileURL(file).href)
    return { page, requests, errors }
  }
}
