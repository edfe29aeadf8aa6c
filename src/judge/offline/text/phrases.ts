// `\b` knows no Cyrillic, and Chinese has no word edges to ask for.
const EDGE = '(?:(?<![a-zа-я])|(?![a-zа-я]))'

/**
 * A pattern that finds any of `alternatives` as whole words in normalised text. Each is a regular expression with two
 * shorthands: `~` is any word ending, and ` … ` is a gap of a few words. Both are bounded, so matching is linear.
 */
export function phrases(...alternatives: string[]): RegExp {
  const source = alternatives.join('|').replaceAll('~', '[a-zа-я]{0,12}').replaceAll(' … ', ' (?:[^ ]{1,30} ){0,5}?')
  return new RegExp(`${EDGE}(?:${source})${EDGE}`)
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}
