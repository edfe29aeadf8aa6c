import { evalbound, evalJob } from '../contenders/evalbound.js'
import { createProject } from '../contenders/project.js'
import { jsonl } from '../inputs/cases.js'
import { MATCHER_CASES, matcherCases } from '../inputs/matcher-cases.js'
import { expectEqual } from '../measure/job.js'
import { startStubModel } from '../stub-model.js'
import { type Feature, featurePart, VITEST_START } from './features.js'
import { withStub } from './with-stub.js'

const [FEW, MANY] = [10, 500]
const [SHORT, LONG] = [3, 40]

const features = Object.entries(MATCHER_CASES).map(
  ([name, makeCase]): Feature => ({
    name,
    unit: 'cases',
    sizes: [FEW, MANY],
    async job(cases) {
      const rows = matcherCases(makeCase, cases, cases === FEW ? SHORT : LONG)
      const dir = createProject(evalbound.name, `${name}-${cases}`, { 'cases.jsonl': jsonl(rows) })
      const job = { ...evalJob(dir, 'matcher', cases), env: { MATCHER: name, EVAL_JUDGE: 'offline' } }
      if (name !== 'toSatisfyRubric') return job

      const onModel = { ...job, env: { ...job.env, EVAL_JUDGE: 'gpt-4o-mini' } }
      const stub = await startStubModel(evalbound.judgeReply)
      return withStub(onModel, stub, ({ judge }) => expectEqual('judge requests', judge.length, cases))
    },
  }),
)

export const matchers = featurePart(
  'matchers',
  `Matchers, on replies of ${SHORT} and of ${LONG} sentences, calls or sources (offline judge; a stub model for rubrics)`,
  VITEST_START,
  features,
)
