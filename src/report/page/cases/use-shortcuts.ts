import { useLayoutEffect } from 'preact/hooks'

/** Actions by the place of a key (`event.code`), so that they also work on a Russian layout. Typing is left alone. */
export function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const action = actions[event.key === '/' ? 'Slash' : event.code]
      const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  })
}
