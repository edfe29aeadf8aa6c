import { evalCases, type Judge, offlineJudge, span } from 'evalbound'
import { describe, expect } from 'vitest'
import { markup } from './markup.js'

const claim = { text: markup('claim'), supported: true, evidence: markup('context'), reason: markup('claim reason') }
const judge: Judge = {
  ...offlineJudge(),
  name: markup('judge'),
  checkClaims: async () => [claim],
  compareClaims: async () => ({ claims: [{ ...claim, supported: false }], missed: [markup('missed')] }),
}

describe(markup('area'), () => {
  const from = ['id', 'second id'].map((name) => ({
    id: markup(name),
    input: markup('input'),
    expected: { reference: markup('reference'), [markup('key')]: { nested: markup('expected') } },
    group: markup('group'),
    tags: [markup('tag')],
    history: [{ role: 'user' as const, content: markup('history') }],
  }))
  const agent = async (_: string, { caseId }: { caseId: string }) => {
    await span(markup('step'), () => markup('step output'), { input: markup('step input') })
    if (caseId === markup('second id')) throw new Error(markup('error'))
    return {
      text: markup('reply'),
      contexts: [markup('context')],
      toolCalls: [{ name: markup('tool'), args: { query: markup('argument') } }],
      clarifications: [{ question: markup('question') }],
    }
  }
  const options = { from, judge, variants: { [markup('variant')]: agent, other: agent } }
  evalCases({ ...options, thresholds: { [markup('metric')]: 0.9 } }, async ({ reply, expected, score, step }) => {
    await expect(reply).toBeFaithfulTo(reply.contexts)
    await expect(reply).toMatchReference(expected.reference)
    await expect(reply).toAskQuestions([markup('expected question')])
    await expect(reply).toCallTools([{ name: markup('tool'), args: { query: markup('expected argument') } }])
    score(markup('metric'), 0, markup('reason'), step(markup('step')))
    throw new Error(markup('problem'))
  })
})
