import { beforeAll, expect, test } from 'vitest'
import { copySample } from './support.js'

// Each replaces one function of agent/research/steps.ts.
const FAULTS = {
  search_terms: `export const writeSearchTerms = async () => 'Earth water air heat'`,
  search: `export const search = (query) => real.search(query).slice(2)`,
  source_choice: `export const chooseSources = async (question, results) => results.slice(-2)`,
  essay: `export const writeEssay = async (...args) => (await real.writeEssay(...args)).split('. ')[0]`,
}

const sample = copySample()

beforeAll(async () => {
  for (const [step, fault] of Object.entries(FAULTS)) {
    const steps = `import * as real from './steps.js'\nexport * from './steps.js'\n${fault}`
    sample.write(`agent/research/${step}.steps.ts`, steps)
    sample.derive('agent/research/index.ts', `agent/research/${step}.ts`, { './steps.js': `./${step}.steps.js` })
    sample.derive('evals/research.eval.ts', `evals/planted.${step}.eval.ts`, {
      'research/index.js': `research/${step}.js`,
      "describe('research'": `describe('${step}'`,
    })
  }
  await sample.evaluate(['planted'])
}, 120_000)

test.each(Object.keys(FAULTS))('a fault in %s fails the gate, and the analysis ranks that step first', (step) => {
  const { metrics, areas } = sample.summary()
  expect(metrics.find(({ area, threshold }) => area === step && threshold).verdict).not.toBe('pass')

  const [first, second] = areas.find(({ name }) => name === step).analysis.components
  expect(first.name).toBe(step)
  expect(first.share).toBeGreaterThan(second.share)
})
