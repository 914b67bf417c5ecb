const TOAST_MS = 7000

/** A short notice in the page's corner. The page can imitate or remove it, so it never asks for anything. */
export function showToast(text: string): void {
  const host = document.createElement('div')
  const note = host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('div'))
  note.role = 'status'
  note.textContent = `Plainsign: ${text}`
  note.style.cssText =
    'position:fixed;z-index:2147483647;top:16px;right:16px;max-width:340px;padding:12px 16px;border-radius:12px;background:#0f172a;color:#fff;font:14px/1.4 system-ui,sans-serif'
  host.dataset.plainsign = 'toast'
  document.documentElement.append(host)
  setTimeout(() => host.remove(), TOAST_MS)
}
