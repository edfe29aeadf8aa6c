import { type Categories, parseCategory } from '../core/categories.js'
import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { judgeClarifyingAccuracy } from '../metrics/clarifying-accuracy.js'
import { textsArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['clarifying_accuracy'],
  prepare(expected: string | readonly string[] | null, { categories }) {
    const given =
      expected === null ? [] : textsArgument('categories (null for no question)', expected, { mayBeEmpty: true })
    const wanted = given.flatMap((text) => parseCategory(text, categories) ?? listedIn(text, categories))
    return {
      min: { clarifying_accuracy: 1 },
      score: async (evidence) => ({
        clarifying_accuracy: await judgeClarifyingAccuracy(evidence.judge, evidence, wanted),
      }),
    }
  },
})

/** A table's cell holds several categories as one text. */
function listedIn(text: string, categories: Categories): string[] {
  return text.split(/[,;，、\n](?!\s*$)/).map((spelling) => {
    const category = parseCategory(spelling.replace(/[,;，、]\s*$/, ''), categories)
    if (category !== undefined) return category
    const known = Object.keys(categories)
    throw new InputError(
      `unknown category "${spelling.trim()}"; use ${known.join(', ')}, or null for no question.${didYouMean(spelling.trim(), known)}`,
    )
  })
}
