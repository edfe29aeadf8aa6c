import type { LoadedCase } from '../../core/case.js'
import { groupBy } from '../../core/collections.js'
import { digest } from '../../core/digest.js'
import { placeOf } from '../../datasets/problems.js'
import { quoted } from '../../datasets/values.js'

/** Cases that ask the same thing under different ids: counted as separate units, they overstate the evidence. */
export function findDuplicates(cases: readonly LoadedCase[]): string[] {
  const sameInput = groupBy(cases, ({ input, history = [], reply }) => digest([wording(input), history, reply]))
  return [...sameInput.values()].flatMap(([first, ...copies]) =>
    copies.flatMap((copy) => {
      const conflicts = digest(copy.expected) !== digest(first?.expected)
      if (!first || (!conflicts && copy.group !== undefined && copy.group === first.group)) return []
      const outcome = conflicts
        ? 'but expects something else.'
        : 'so one case counts twice. Delete it, or put both in one group.'
      return [`${placeOf(copy)}: ${quoted(copy.id)} duplicates the input of ${placeOf(first)}, ${outcome}`]
    }),
  )
}

/** Without letter case, spacing and closing punctuation. */
function wording(input: unknown): unknown {
  if (typeof input !== 'string') return input
  const text = input.normalize('NFKC').toLowerCase().replaceAll('ё', 'е').replace(/\s+/g, ' ')
  return text.replace(/[,.!?。]+(?= |$)/g, '').trim()
}
