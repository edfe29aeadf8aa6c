import { normalise } from '../text/normalise.js'
import { stem } from '../text/words.js'
import type { Passage } from './source.js'

const MENU_STEP = /(?<!\p{L})(\p{L}{2,30}) ?(?:-?>|[→›]) ?(?=(\p{L}{2,30}))/gu

/** The closest sentence, when it gives a menu path and no close one has each step of the claim's. */
export function findChangedPath(claim: string, passages: Passage[]): Passage | undefined {
  const claimed = stepsIn(claim)
  if (claimed.length === 0) return undefined
  const given = passages.map(({ text }) => stepsIn(text))
  const known = new Set(given.flat())
  return given[0]?.length && claimed.some((step) => !known.has(step)) ? passages[0] : undefined
}

/** The two words around each arrow, since nothing marks where a path begins or ends. */
function stepsIn(text: string): string[] {
  if (!/[>→›]/.test(text)) return []
  return Array.from(normalise(text).matchAll(MENU_STEP), ([, from = '', to = '']) => `${stem(from)} ${stem(to)}`)
}
