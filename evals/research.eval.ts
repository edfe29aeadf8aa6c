import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { research } from '../agent/research/index.js'
import { judge } from '../setup/judge.js'
import { onModel } from '../setup/model.js'

const PREFERRED_DOMAINS = ['encyclopedia.example', 'university.example', 'journal.example', 'agency.example']

// The essay is gated. Each step has a metric too, so the error analysis can tell which one went wrong.
describe('research', () => {
  evalCases(
    { from: 'fixtures/research.jsonl', agent: onModel(research), judge, thresholds: { 'essay.point_coverage': 0.6 } },
    async ({ expected, step }) => {
      await expect(step('search_terms')).toCoverPoints(expected.terms)
      await expect(step('search')).toRetrieve(expected.sources)
      await expect(step('source_choice')).toRetrieve(expected.sources)
      await expect(step('source_choice')).toCiteDomains(PREFERRED_DOMAINS)
      await expect(step('essay')).toCoverPoints(expected.points)
    },
  )
})
