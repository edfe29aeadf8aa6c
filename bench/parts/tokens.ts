import { evalbound } from '../contenders/evalbound.js'
import { promptfoo } from '../contenders/promptfoo.js'
import { ragas } from '../contenders/ragas.js'
import { expectEqual } from '../measure/job.js'
import { race } from '../measure/race.js'
import { type ChatRequest, promptOf, type StubModel, startStubModel } from '../stub-model.js'
import { table, whole } from '../table.js'
import { target } from '../target.js'
import type { Part } from './part.js'
import { withStub } from './with-stub.js'

// evalite 0.19 and vitest-evals have no such metrics of their own.
const contenders = [evalbound, promptfoo, ragas]

export const tokens: Part = {
  name: 'tokens',
  title: 'Faithfulness, correctness and relevancy of one case',
  contenders,
  async run() {
    const seenBy = new Map<string, StubModel['seen']>()
    const entries = contenders.map(({ name, job, judgeReply }) => ({
      name,
      job: async () =>
        withStub(job('rag', 1), await startStubModel(judgeReply), (seen) => {
          expectEqual('a judge request for each metric', seen.judge.length >= 3 && seen.embeddings > 0, true)
          seenBy.set(name, seen)
        }),
    }))
    const results = await race('tokens', entries, { runs: 1, seconds: Infinity })

    const promptTokens = await tokenCounter()
    const rows = results.map(({ name, problem = '' }) => {
      const seen = seenBy.get(name)
      return [name, ...(seen ? [seen.judge.length, promptTokens(seen.judge), seen.embeddings].map(whole) : [problem])]
    })
    const ours = seenBy.get(evalbound.name)?.judge
    return {
      markdown: table(['', 'Chat requests', 'Prompt tokens (o200k, with schemas)', 'Embedding requests'], rows),
      targets: [
        target('Three RAG metrics: 3 chat requests', ours?.length, whole, (value) => value <= 3),
        target('Three RAG metrics: at most 1,900 prompt tokens', ours && promptTokens(ours), whole, (n) => n <= 1900),
      ],
    }
  },
}

async function tokenCounter(): Promise<(requests: ChatRequest[]) => number> {
  const encoder = (await import('js-tiktoken')).getEncoding('o200k_base')
  const count = (request: ChatRequest): number => {
    const schema = JSON.stringify(request.tools ?? request.response_format) ?? ''
    // OpenAI adds up to four tokens around each message and three for the reply.
    return encoder.encode(promptOf(request) + schema).length + 4 * request.messages.length + 3
  }
  return (requests) => requests.reduce((total, request) => total + count(request), 0)
}
