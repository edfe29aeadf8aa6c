import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fitRecord } from '../../src/report/html/fit-record.js'
import { record, scored, summaryOf, writePage } from './support.js'

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const span = (name, output, more = {}) => ({ name, kind: 'custom', startedAt: 0, durationMs: 1, output, ...more })

test('any text comes back as it went in, and adds no element', () => {
  const plain = writePage([record('id', 0)]).elements.map(({ name }) => name)
  const piece = fc.oneof(
    fc.constantFrom('</script>', '</SCRIPT ', '<!--', '<script>', '<!--summary-->', '\\', '$&', '\r\n', '\0', '\uD800'),
    fc.string({ unit: 'binary' }),
  )
  const check = (pieces) => {
    const text = pieces.join('')
    const records = [record(text, 0, { reply: { text }, scores: { ok: scored(0, { reason: text }) } })]
    const page = writePage(records, { summary: { ...summaryOf(records), warnings: [text] } })
    expect(page.records).toEqual(records)
    expect(page.summary.warnings).toEqual([text])
    expect(page.batches.join('')).not.toContain('<')
    expect(page.elements.map(({ name }) => name)).toEqual(plain)
  }
  fc.assert(fc.property(fc.array(piece), check), { seed: 1, numRuns: 30 })
})

test('the policy allows only the page’s own script and style, and the licence notice is kept', () => {
  const { elements, html } = writePage([record('id', 1)])
  const policy = elements.find(({ attributes }) => attributes['http-equiv']).attributes.content
  expect(policy).toMatch(/^default-src 'none'/)
  for (const name of ['script', 'style']) {
    const { text } = elements.find((element) => element.name === name && !element.attributes.type)
    expect(policy).toContain(`${name}-src 'sha256-${createHash('sha256').update(text).digest('base64')}';`)
  }
  expect(html).toMatch(/includes preact\.\s+The MIT License/)
})

test('records that straddle a chunk arrive whole, and a line cut off by a kill is left out', () => {
  const records = times(9, (index) =>
    record(`c${index}`, 1, { input: '库存<я'.repeat(index === 4 ? 300_000 : 20_000) }),
  )
  const page = writePage(records, { tail: '{"area":"a","id":"cut' })
  expect(page.batches.length).toBeGreaterThan(1)
  expect(page.records).toEqual(records)
})

describe('past the budget', () => {
  const budget = 2_000_000
  const traced = (index, value) => record(`c${index}`, value, { spans: times(10, () => span('s', 'я'.repeat(2000))) })

  test.each([
    ['few', (index) => index % 10 !== 9],
    ['the last', (index) => index < 180],
    ['all', () => false],
  ])('every case is kept within it when %s fail', (_, passes) => {
    const records = times(200, (index) => traced(index, Number(passes(index))))
    const page = writePage(records, { budget })
    const essentials = ({ id, scores, input, reply, spans }) => [id, scores, input, reply, spans.length]
    expect(page.records.map(essentials)).toEqual(records.map(essentials))
    expect(Buffer.byteLength(page.batches.join(''))).toBeLessThan(budget)
    for (const [index, { clipped, ...kept }] of page.records.entries()) {
      expect(Boolean(clipped)).toBe(JSON.stringify(kept) !== JSON.stringify(records[index]))
    }
  })

  test('failing cases keep more than passing ones', () => {
    const records = times(200, (index) => traced(index, Number(index % 10 !== 9)))
    const sizes = writePage(records, { budget }).records.map((item) => JSON.stringify(item).length)
    const [failing, passing] = [true, false].map((fails) => sizes.filter((_, index) => (index % 10 === 9) === fails))
    expect(Math.min(...failing)).toBeGreaterThan(2 * Math.max(...passing))
  })

  const long = 'x'.repeat(100_000)
  const nested = (depth) => (depth === 0 ? 1 : times(4, () => nested(depth - 1)))
  test.each(
    Object.entries({
      'a reply': { reply: { text: long, contexts: times(50, () => long) } },
      'a tool call': { reply: { text: '', toolCalls: [{ name: 't', args: { rows: nested(8) } }] } },
      'an input of numbers': { input: nested(8) },
      'an input of keys': { input: Object.fromEntries(times(5000, (index) => [`k${index}`, index])) },
      'a history': { history: times(500, () => ({ role: 'user', content: long.slice(-1000) })) },
      'a reason': { scores: { ok: scored(0, { reason: long }) } },
      claims: { details: { ok: { claims: times(500, () => ({ text: long.slice(-500), supported: true })) } } },
      'many spans': { spans: times(100, () => span('s', 'out', { children: times(50, () => span('c', 'out')) })) },
    }),
  )('the bulk is cut when it is %s', (_, bulk) => {
    const line = fitRecord(record('id', 0, bulk), 5000)
    expect(line.length).toBeLessThanOrEqual(5000)
    expect(JSON.parse(line)).toMatchObject({ id: 'id', clipped: true, scores: { ok: { value: 0 } } })
  })
})
