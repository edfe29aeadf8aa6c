import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { writeCaption } from '../agent/caption.js'
import { judge } from '../setup/judge.js'
import { onModel } from '../setup/model.js'

describe('caption', () => {
  evalCases(
    {
      from: 'fixtures/caption.jsonl',
      agent: onModel(writeCaption),
      judge,
      thresholds: { word_limit: 0.7, point_coverage: 0.6 },
    },
    async ({ reply, expected }) => {
      await expect(reply).toHaveAtMostWords(10)
      await expect(reply).toCoverPoints(expected.points)
    },
  )
})
