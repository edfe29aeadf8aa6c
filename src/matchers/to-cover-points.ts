import { judgePointCoverage } from '../metrics/point-coverage.js'
import { textsArgument } from './arguments.js'
import { defineMatcher } from './definition.js'

export const matcher = defineMatcher({
  metrics: ['point_coverage'],
  prepare(expected: string | readonly string[]) {
    const points = textsArgument('points', expected)
    return {
      min: { point_coverage: 0.8 },
      score: async ({ judge, reply }) => ({
        point_coverage: await judgePointCoverage(judge, { answer: reply.text, points }),
      }),
    }
  },
})
