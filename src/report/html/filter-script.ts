/** Filters by text and outcome, and shows long sections a page at a time. Without it the page shows everything. */
export const FILTER_SCRIPT = `
addEventListener('DOMContentLoaded', () => {
  const PAGE = 200
  const all = (selector, root = document) => [...root.querySelectorAll(selector)]
  const input = document.getElementById('filter')
  const buttons = all('nav button')
  const sections = all('[data-outcome]').map((node) => ({ node, entries: all('.entry', node), limit: PAGE }))
  const texts = new Map()
  const textOf = (node) => texts.get(node) ?? texts.set(node, node.textContent.toLowerCase()).get(node)
  const show = (node, shown) => node.hidden === shown && (node.hidden = !shown)
  let outcome = ''

  // Inside an assertion, keeps the cases, probes or decisions that have the words which its heading lacks.
  function narrow(entry, words, unfold) {
    const wanted = words.filter((word) => !textOf(entry.firstChild).includes(word))
    const items = all('.item', entry)
    const found = new Set(wanted.length ? items.filter((item) => wanted.every((word) => textOf(item).includes(word))) : [])
    for (const item of items) show(item, found.size === 0 || found.has(item))
    if (unfold && found.size) for (const item of found) entry.open = item.closest('details').open = true
  }

  function update() {
    const words = input.value.toLowerCase().split(/\\s+/).filter(Boolean)
    const matches = (node) => words.every((word) => textOf(node).includes(word))
    let total = 0
    for (const { node, entries, limit } of sections) {
      const wanted = !outcome || outcome === node.id
      let n = 0
      for (const entry of entries) {
        const shown = wanted && matches(entry) && ++n <= limit
        entry.classList.toggle('shown', shown)
        if (shown) narrow(entry, words, total + n <= 5)
      }
      show(node, n > 0)
      show(node.lastChild, n > limit)
      node.lastChild.textContent = 'Show more (' + (n - limit) + ' left)'
      total += n
    }
    for (const node of all('#skills, #warnings')) show(node, !outcome && matches(node))
    for (const node of all('#skills .panel')) narrow(node, words, false)
    document.getElementById('matches').textContent =
      words.length || outcome ? (total || 'No') + (total === 1 ? ' assertion matches' : ' assertions match') : ''
  }

  function restart() {
    for (const section of sections) section.limit = PAGE
    update()
  }

  input.addEventListener('input', restart)
  for (const button of buttons)
    button.addEventListener('click', () => {
      outcome = button.value
      for (const other of buttons) other.setAttribute('aria-pressed', other === button)
      restart()
    })
  for (const section of sections)
    section.node.lastChild.addEventListener('click', () => {
      const first = section.limit
      section.limit += 5 * PAGE
      update()
      all('.shown', section.node)[first].firstChild.focus()
    })
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === input || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    input.select()
    input.focus()
  })
  update()
})
`
