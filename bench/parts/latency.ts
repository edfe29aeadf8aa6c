import type { Contender } from '../contenders/contender.js'
import { evalbound } from '../contenders/evalbound.js'
import { evalite } from '../contenders/evalite.js'
import { promptfoo } from '../contenders/promptfoo.js'
import { ragas } from '../contenders/ragas.js'
import { vitestEvals } from '../contenders/vitest-evals.js'
import { expectEqual, type Job } from '../measure/job.js'
import { race } from '../measure/race.js'
import { ratio, resultTable } from '../measure/results.js'
import { sized } from '../options.js'
import { startStubModel } from '../stub-model.js'
import { times } from '../table.js'
import { target } from '../target.js'
import type { Part } from './part.js'
import { withStub } from './with-stub.js'

const DELAY_MS = 200
const CASES = sized(200)
const peers = [vitestEvals, evalite, promptfoo, ragas]
const contenders = [evalbound, ...peers]

export const latency: Part = {
  name: 'latency',
  title: 'A 200 ms agent and a 200 ms judge, at default settings',
  contenders,
  async run() {
    const entries = contenders.map((contender) => ({ name: contender.name, job: () => judgedJob(contender) }))
    const results = await race('latency', entries, { runs: 3, seconds: 12 })
    const targets = peers.map(({ name }) => {
      const lead = ratio(results, name, evalbound.name)
      return target(`${CASES} slow cases: 2× as fast as ${name}`, lead, times, (value) => value >= 2)
    })
    return { markdown: resultTable(`${CASES} cases`, results, evalbound.name), targets }
  },
}

async function judgedJob({ job, judgeReply }: Contender): Promise<Job> {
  return withStub(job('judged', CASES), await startStubModel(judgeReply, DELAY_MS), ({ agent, judge }) => {
    expectEqual('agent requests', agent, CASES)
    expectEqual('judge requests', judge.length, CASES)
  })
}
