const IMPORTS = `import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { evalCases, offlineJudge, span } from 'evalbound'
import { appendFileSync } from 'node:fs'
const cases = (count, extra = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({ id: 'c' + index, input: index, ...extra(index) }))
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const logCall = (line) => appendFileSync('calls.log', line + '\\n')
const agent = async (input) => String(input)
`

/** The source of an eval file. Its areas can use `cases(n)`, an echoing `agent`, `sleep` and `logCall`. */
export const evalFile = (...areas) => IMPORTS + areas.join('\n')

/** The source of one area. `options` and `body` are code; the body sees the whole case context by name. */
export const area = (name, options, body = `score('ok', 1)`, describeAs = 'describe') => `
${describeAs}(${JSON.stringify(name)}, () => {
  evalCases({ ${options} }, async (context) => { const { input, expected, reply, score, exempt, step } = context; ${body} })
})`

/** An area of `count` cases, of which the first `passes` score 1, gated at `threshold`. */
export const passing = (name, passes, count, threshold, options = '') =>
  area(
    name,
    `from: cases(${count}), agent, thresholds: { ok: ${threshold} }, ${options}`,
    `score('ok', input < ${passes} ? 1 : 0, 'reason ' + input)`,
  )

export const metricOf = (summary, areaName, metric = 'ok') =>
  summary.metrics.find((row) => row.area === areaName && row.metric === metric)

export const areaOf = (summary, name) => summary.areas.find((row) => row.name === name)
