export type Kind = 'name' | 'handle' | 'email' | 'phone' | 'card' | 'account' | 'tax number' | 'id number' | 'secret'

/** What a find is replaced with. */
export const MARK = /\[[a-z ]{4,10}\]/g

/** A stretch of text to mask. */
export interface Find {
  kind: Kind
  start: number
  end: number
}

export interface Rule {
  kind: Kind
  /** Its first group is masked, or the whole match when it has none. The group must end the match. */
  pattern: RegExp
  accepts?: (value: string, textBefore: string) => boolean
}

const LOOK_BACK = 40

export const textBefore = (text: string, index: number): string => text.slice(Math.max(0, index - LOOK_BACK), index)

export function applyRules(rules: readonly Rule[], text: string): Find[] {
  const finds: Find[] = []
  for (const { kind, pattern, accepts } of rules) {
    // `matchAll` would copy the pattern for every message.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const value = match[1] ?? match[0]
      const end = match.index + match[0].length
      const start = end - value.length
      if (!accepts || accepts(value, textBefore(text, start))) finds.push({ kind, start, end })
    }
  }
  return finds
}
