import { beforeAll, expect, test } from 'vitest'
import { copySample } from './support.js'

const GATES = {
  rag: ['faithfulness', 'answer_correctness', 'answer_relevancy'],
  tools: ['tool_selection', 'tool_arguments'],
  clarifying: ['clarifying_accuracy', 'clarifying_f1'],
  'no-feature': ['verdict_accuracy', 'no_invented_feature'],
}
const ALL_GATES = Object.values(GATES).flat()

// `body` has `real()`, which asks the real agent, `say(english, russian)`, and `turn`, which counts the calls.
const AGENTS = [
  {
    name: 'always-asks',
    body: `return say('Which document do you mean?', 'О каком документе речь?')`,
    passes: ['no_invented_feature'],
  },
  {
    name: 'never-asks',
    body: `const reply = await real()
      return reply.text.includes('?') ? say('Restart the program.', 'Перезапустите программу.') : reply`,
    passes: [...GATES.rag, ...GATES.tools, ...GATES['no-feature']],
  },
  { name: 'always-yes', body: `return say('Yes, the program can do that.', 'Да, такая функция есть.')`, passes: [] },
  { name: 'always-unknown', body: `return say("I don't know.", 'Не знаю.')`, passes: ['no_invented_feature'] },
  { name: 'mostly-silent', body: `return turn++ % 4 === 0 ? real() : say('', '')`, passes: [] },
  { name: 'throws-on-half', body: `if (turn++ % 2) throw new Error('down')\nreturn real()`, passes: [] },
]

const setupWith = (body) => `
import { agent as realAgent } from './index.js'
export * from './index.js'
let turn = 0
export async function agent(input, context) {
  const real = () => realAgent(input, context)
  const say = (english, russian) => ({ text: /[а-я]/i.test(input) ? russian : english, contexts: [], toolCalls: [] })
  ${body}
}`

const sample = copySample()
let exitCode = 0

beforeAll(async () => {
  for (const { name, body } of AGENTS) {
    sample.write(`setup/${name}.ts`, setupWith(body))
    for (const area of Object.keys(GATES)) {
      sample.derive(`evals/${area}.eval.ts`, `evals/degenerate.${name}.${area}.eval.ts`, {
        '../setup/index.js': `../setup/${name}.js`,
        [`describe('${area}'`]: `describe('${name} ${area}'`,
      })
    }
  }
  exitCode = (await sample.evaluate(['degenerate'])).code
}, 120_000)

test('the run fails by its gates alone', () => {
  expect(exitCode).toBe(1)
  expect(sample.summary()).toMatchObject({ status: 'fail', problems: [] })
})

test.each(AGENTS)('$name fails every gate that its fault touches', ({ name, passes }) => {
  const gates = sample.summary().metrics.filter(({ area }) => area.startsWith(`${name} `))
  expect(Object.fromEntries(gates.map(({ metric, verdict }) => [metric, verdict === 'pass']))).toEqual(
    Object.fromEntries(ALL_GATES.map((metric) => [metric, passes.includes(metric)])),
  )
})
