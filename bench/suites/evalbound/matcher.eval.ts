import { evalCases, recordedAgent } from 'evalbound'
import { describe, expect } from 'vitest'

const matcher = process.env.MATCHER as 'toSatisfyRubric'

describe('matcher', () => {
  evalCases({ from: 'cases.jsonl', agent: recordedAgent('cases.jsonl') }, ({ reply, expected }) =>
    expect(reply)[matcher](expected.argument),
  )
})
