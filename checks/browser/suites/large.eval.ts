import { evalCases, span } from 'evalbound'
import { describe } from 'vitest'

const count = Number(process.env.CHECK_CASES ?? 10_000)
const traceKb = Number(process.env.CHECK_TRACE_KB ?? 0)
const QUESTIONS = ['Where is order', 'Где мой заказ', '我的订单在哪里']

describe('orders', () => {
  const from = Array.from({ length: count }, (_, index) => ({
    id: `order-${index}`,
    input: `${QUESTIONS[index % 3]} N${index}?`,
    expected: { reference: `Order N${index} has shipped.` },
    tags: [`region-${index % 7}`],
  }))
  const agent = async (input: string, { caseId }: { caseId: string }) => {
    const page = `${input} <b>shipped</b> `.padEnd(100, '-').repeat(traceKb)
    if (traceKb > 0) for (let step = 0; step < 10; step++) await span(`step-${step}`, () => page, { input })
    return caseId.endsWith('7') ? 'I could not find it.' : `Order ${/N\d+/.exec(input)} has shipped.`
  }
  evalCases({ from, agent, thresholds: { exact: 0.85 } }, ({ reply, expected, score }) => {
    const isSame = reply.text === expected.reference
    score('exact', Number(isSame), isSame ? 'same as the reference' : 'differs from the reference')
  })
})
