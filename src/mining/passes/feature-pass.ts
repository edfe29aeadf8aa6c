import * as v from 'valibot'
import { VERDICTS } from '../../core/verdict.js'
import { checkCitations } from './citations.js'
import { type Pass, TRANSCRIPT_FORMAT } from './pass.js'

const schema = v.object({
  cases: v.array(
    v.object({ request: v.array(v.number()), answer: v.array(v.number()), verdict: v.picklist(VERDICTS) }),
  ),
})

const instructions = `${TRANSCRIPT_FORMAT}

Find every place where a customer asks whether the product has some feature or can do something, and staff answer. A fault report is not one, nor is a question on how to use a feature that the customer knows of.
Reply with "cases", each with:
- "request": the numbers of the customer's messages that ask it.
- "answer": the numbers of the staff's messages that answer it.
- "verdict", by what the staff say and not by what you know: "yes" if it exists; "no" if it does not, even when they offer a workaround or plan it; "unknown" if they say that they do not know.
Leave out a question that gets only a vague reply.`

export const featurePass: Pass<v.InferOutput<typeof schema>> = {
  task: { name: 'mine_features', instructions, schema },
  read: ({ cases }, batch) =>
    cases.map(({ request, answer, verdict }) => {
      const exchange = checkCitations(request, answer, batch)
      return typeof exchange === 'string' ? exchange : { ...exchange, area: 'no-feature', verdict }
    }),
}
