import * as v from 'valibot'
import { type Categories, parseCategory } from '../../core/categories.js'
import { clip } from '../../core/text.js'
import { quoteFinder } from '../../judge/llm/quotes.js'
import type { Batch } from './batches.js'
import { checkCitations } from './citations.js'
import type { Finding, Question } from './finding.js'
import { type Pass, TRANSCRIPT_FORMAT } from './pass.js'

const schema = v.object({
  cases: v.array(
    v.object({
      request: v.array(v.number()),
      questions: v.array(v.object({ message: v.number(), quote: v.string(), category: v.string() })),
      answer: v.array(v.number()),
    }),
  ),
  newCategories: v.array(v.object({ name: v.string(), description: v.string() })),
})
type Output = v.InferOutput<typeof schema>

const instructionsFor = (categories: Categories): string => `${TRANSCRIPT_FORMAT}

Find customers' requests of two kinds: those where staff had to ask a clarifying question before they could help, and clear ones that staff answered directly. A greeting, an offer of more help, or advice phrased as a question is no clarifying question.
Reply with "cases", each with:
- "request": the numbers of the customer's messages that state the request, before staff responded.
- "questions": what staff asked in their first response, or [] for a clear request. Each has "message" (its number), "quote" (the question, copied word for word) and "category".
- "answer": for a clear request, the numbers of the staff's messages that answer it; otherwise [].
Categories:
${Object.entries(categories)
  .map(([name, description]) => `- ${name}: ${description}`)
  .join('\n')}
When none fits, coin a broad one in English snake_case, and list it in "newCategories" with a "name" and a short "description". Otherwise "newCategories" is [].`

export function clarifyingPass(categories: Categories): Pass<Output> {
  return {
    task: { name: 'mine_clarifying', instructions: instructionsFor(categories), schema },
    read: (output, batch) => output.cases.map((found) => readCase(found, output, batch, categories)),
  }
}

function readCase(
  found: Output['cases'][number],
  output: Output,
  batch: Batch,
  categories: Categories,
): Finding | string {
  const response = found.questions.length > 0 ? found.questions.map(({ message }) => message) : found.answer
  const exchange = checkCitations(found.request, response, batch)
  if (typeof exchange === 'string') return exchange

  const questions: Question[] = []
  for (const { message, quote, category: named } of found.questions) {
    const question = wordingIn(batch.shown[message - 1]?.message.text ?? '', quote)
    if (question === undefined) return 'quoting a question that staff did not ask'
    const category = parseCategory(named, categories) ?? categoryName(named)
    if (category === '') return 'with a question in no category'
    const proposal = output.newCategories.find(({ name }) => categoryName(name) === category)?.description
    const newCategory = Object.hasOwn(categories, category) ? undefined : clip(proposal || category, 200)
    questions.push({ question, category, newCategory })
  }
  return { ...exchange, area: 'clarifying', questions }
}

function categoryName(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return words.join('_').slice(0, 60)
}

/** The staff's own wording of the quote, with the brackets and punctuation at its ends. */
function wordingIn(text: string, quote: string): string | undefined {
  const words = quoteFinder([text])(quote)
  const at = words === undefined ? -1 : text.indexOf(words)
  if (words === undefined || at < 0) return words
  const opening = /[[(«“"]$/.exec(text.slice(at - 1, at))?.[0] ?? ''
  return opening + words + (/^[\])»”"?？.!。]*/.exec(text.slice(at + words.length))?.[0] ?? '')
}
