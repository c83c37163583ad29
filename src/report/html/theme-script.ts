/** Follows the system's theme until the reader switches. It runs in the head, so a saved choice does not flash. */
export const THEME_SCRIPT = `
{
  const root = document.documentElement
  const key = 'expect-agent-theme'
  root.classList.add('live')
  // Storage is refused in a sandboxed frame, which is how some CI hosts show artifacts.
  try { root.dataset.theme = localStorage.getItem(key) ?? '' } catch {}
  addEventListener('click', (event) => {
    if (event.target.id !== 'theme') return
    const dark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
    root.dataset.theme = dark ? 'light' : 'dark'
    try { localStorage.setItem(key, root.dataset.theme) } catch {}
  })
}
`
