import type { Suite } from '../contenders/contender.js'
import { evalbound } from '../contenders/evalbound.js'
import { expectEqual, runJob } from '../measure/job.js'
import { sized } from '../options.js'
import { startStubModel } from '../stub-model.js'
import { seconds, table, whole } from '../table.js'
import { target } from '../target.js'
import type { Part } from './part.js'
import { withStub } from './with-stub.js'

const CASES = sized(200)
const WORK: [string, Suite, number][] = [
  [`${CASES} cases, one rubric`, 'judged', CASES],
  ['1 case, three RAG metrics', 'rag', 1],
]

export const rerun: Part = {
  name: 'rerun',
  title: 'A second run with unchanged replies, on a 200 ms model',
  contenders: [evalbound],
  async run() {
    const stub = await startStubModel(evalbound.judgeReply, 200)
    const judgeRequests = (): number => stub.seen.judge.length + stub.seen.embeddings
    const rows: string[][] = []
    let repeated = 0
    for (const [label, suite, cases] of WORK) {
      const job = withStub(evalbound.job(suite, cases), stub, ({ agent }) =>
        expectEqual('agent requests', agent, suite === 'judged' ? cases : 0),
      )
      const first = await runJob(`${label}, first run`, job)
      const firstRequests = judgeRequests()
      expectEqual('the first run asked the judge', firstRequests >= cases, true)
      const second = await runJob(`${label}, second run`, { ...job, prepare: stub.forget })
      repeated += judgeRequests()
      const requests = [firstRequests, judgeRequests()].map(whole)
      rows.push([label, ...requests, seconds(first.wallSeconds), seconds(second.wallSeconds)])
    }
    return {
      markdown: table(['', 'Judge requests, first', 'second', 'Wall s, first', 'second'], rows),
      targets: [target('Unchanged replies: no judge request', repeated, whole, (value) => value === 0)],
    }
  },
}
