import { InputError } from '../core/errors.js'
import { judgeFaithfulness } from '../metrics/faithfulness.js'
import { wrongArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['faithfulness'],
  // `undefined` is in the type so that `reply.contexts` compiles.
  prepare(expected: string | readonly string[] | undefined) {
    if (expected === undefined) {
      throw new InputError(
        'contexts is undefined. The agent must report what it retrieved, and [] when it found nothing',
      )
    }
    const contexts: unknown[] = [expected].flat()
    if (!contexts.every((context) => typeof context === 'string')) {
      throw wrongArgument('contexts', 'a list of strings', expected)
    }
    return {
      min: { faithfulness: 0.8 },
      score: async ({ judge, reply, question }) => ({
        faithfulness: await judgeFaithfulness(judge, { answer: reply.text, contexts, question }),
      }),
    }
  },
})
