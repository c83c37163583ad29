import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

// Every ```ts block is a test file. ```ts fails is one that must fail with the ```text block after it, and a block
// marked file=… is written into its page's project first.

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)]
const blocksOf = (page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(/^```(\w*) ?(.*)\n([^]*?)^```$/gm), ([, language, tag, text]) => ({
    language,
    tag,
    text,
  }))
const runnable = ({ language, tag }) => language === 'ts' && (tag === '' || tag === 'fails')

describe.runIf(RUNNERS.includes('vitest'))('examples', () => {
  test.each(PAGES.filter((page) => blocksOf(page).some(runnable)))('%s', async (page) => {
    const blocks = blocksOf(page)
    const files = blocks.flatMap((block, at) => {
      if (block.tag.startsWith('file=')) return [[block.tag.slice('file='.length), block.text]]
      return runnable(block) ? [[`${block.tag || 'passes'}-${at}.test.ts`, block.text]] : []
    })
    const project = createProject('vitest', Object.fromEntries(files), { config: { globals: false } })
    await project.pass(['passes-'])
    for (const [at, { tag }] of blocks.entries()) {
      if (tag === 'fails')
        expect((await project.run([`fails-${at}.test`])).failed).toEqual([
          expect.stringContaining(blocks[at + 1].text.trim()),
        ])
    }
  })
})

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = Array.from(readFileSync(page, 'utf8').matchAll(/]\((?!http)([^)#]*)#?([^)]*)\)/g)).filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page
      return (
        !readdirSync(dirname(target)).includes(target.split(/[\\/]/).at(-1)) ||
        (anchor && !anchorsOf(target).includes(anchor))
      )
    },
  )
  expect(broken.map(([link]) => link)).toEqual([])
})
