import { setTimeout as sleep } from 'node:timers/promises'
import { evalCases, offlineJudge, span } from 'evalbound'
import { describe, expect } from 'vitest'

// Without CHECK_BROKEN this suite makes the baseline. With it, the search fails for every third case.
const isBroken = Boolean(process.env.CHECK_BROKEN)
const judge = offlineJudge()
const TOPICS = [
  { tag: 'english', question: 'How long is stock reserved?', answer: 'Stock is reserved for 14 days.' },
  { tag: 'russian', question: 'Где отчёт по резервам?', answer: 'Отчёт по резервам находится в разделе Склад.' },
  { tag: 'chinese', question: '如何预留库存？', answer: '在销售订单中可以预留库存。' },
] as const

describe('support', () => {
  const from = Array.from({ length: 240 }, (_, index) => {
    const { tag, question, answer } = TOPICS[Math.floor(index / 80)] as (typeof TOPICS)[number]
    const history = [{ role: 'user' as const, content: 'We use the thin client.' }]
    return {
      id: `ticket-${index}`,
      input: `${question} (${index})`,
      expected: { reference: answer },
      tags: [tag],
      history,
    }
  })
  const agent = async (input: string, { caseId }: { caseId: string }) => {
    const index = Number(caseId.split('-')[1])
    const search = async () => {
      await sleep(5)
      if (isBroken && index === 7) throw new Error('the index timed out')
      if (isBroken && index % 3 === 0) return []
      return TOPICS.filter(({ question }) => input.startsWith(question)).map(({ answer }) => answer)
    }
    const contexts = await span('lookup', search, { kind: 'retriever', input })
    const text = await span('answer', () => sleep(9, contexts[0] ?? 'Restart the computer.'), { input: contexts })
    return { text, contexts, toolCalls: [{ name: 'search', args: { query: input } }] }
  }
  evalCases({ from, agent, judge, thresholds: { faithfulness: 0.8 } }, async ({ reply, score, step }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    score('lookup.found', reply.contexts?.length ? 1 : 0, `${reply.contexts?.length} found`, step('lookup'))
  })
})

describe('features', () => {
  const from = Array.from({ length: 12 }, (_, index) => ({
    id: `feature-${index}`,
    input: index,
    expected: { verdict: index < 6 ? 'yes' : 'no' },
  }))
  const variants = {
    eager: (index: number, { repeat }: { repeat: number }) => ({ verdict: index < 7 + repeat ? 'yes' : 'no' }),
    careful: (index: number) => ({ verdict: index < 6 ? 'yes' : 'no' }),
  }
  evalCases({ from, variants, repeats: 2, judge, thresholds: { verdict_accuracy: 0.8 } }, ({ reply, expected }) =>
    expect(reply).toReturnVerdict(expected.verdict),
  )
})

describe('policies', () => {
  const contexts = ['Returns are accepted within 30 days of delivery.']
  const reference = 'Returns are accepted within 14 days of delivery.'
  const from = [{ id: 'return-window', input: 'Within how many days are returns accepted?', expected: { reference } }]
  evalCases({ from, agent: () => ({ text: contexts[0], contexts }), judge }, async ({ reply, expected }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    await expect(reply).toMatchReference(expected.reference)
  })
})
