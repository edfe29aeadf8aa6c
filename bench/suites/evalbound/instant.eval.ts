import { evalCases } from 'evalbound'
import { describe } from 'vitest'
import { instantAgent } from '../shared/support.js'

describe('instant', () => {
  evalCases(
    { from: process.env.FIXTURE ?? 'cases.jsonl', agent: instantAgent, thresholds: { exact: 0.8 } },
    ({ reply, expected, score }) => score('exact', reply.text === expected ? 1 : 0),
  )
})
