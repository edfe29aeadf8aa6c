import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DEFAULT_CATEGORIES } from '../../../src/core/categories.js'
import { readJsonObject } from '../../../src/judge/llm/read-json.js'
import { GOOD_GRADE, GRADE, inTurn, setUp } from './setup.js'

const READ = { answer: 'Yes, it exists. Which version do you run?', categories: DEFAULT_CATEGORIES }

describe('a reply that cannot be read is a judge error after one repair, keeps its text and is never cached', () => {
  test.each([
    ['Looks right to me', /holds no JSON object/],
    ['GRADE: C. No downgrade: it is fine', /holds no JSON object/],
    ['', /is empty/],
    ['{"reason":"invented menu"}', /score is missing/],
    ['{"reason":"great","score":8}', /score is wrong/],
    ['{"reason":"great","score":null}', /score is wrong/],
    ['{"reason":"a","score":0} or rather {"reason":"b","score":1}', /more than one JSON object/],
    ['{"reason":"fine","score":1} but then again {"reason":"no', /never closed/],
  ])('%j', async (reply, message) => {
    const { judge, server, spans, cacheFiles } = await setUp({ chat: () => reply })
    const error = await judge.grade(GRADE).catch((thrown) => thrown)
    expect(error).toMatchObject({ name: 'JudgeError', message: expect.stringMatching(message), rawReply: reply })
    expect(server.chats).toHaveLength(2)
    expect(spans.map(({ usage }) => usage.inputTokens > 0)).toEqual([true, true])
    expect(cacheFiles()).toEqual([])
  })
})

test('the repair shows the model its reply, the fault and the schema', async () => {
  const { judge, server } = await setUp({ chat: inTurn('{"reason":"ok"}', GOOD_GRADE) })
  expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
  expect(server.chats[1].messages.slice(2)).toEqual([
    { role: 'assistant', content: '{"reason":"ok"}' },
    { role: 'user', content: expect.stringMatching(/score is missing.*"required":\["reason","score"\]/) },
  ])
})

test.each([
  ['a fence and Python booleans', '```json\n{"questions": [], "verdict": "yes", "suggestsFeature": True,}\n```'],
  ['thoughts first', '<think>maybe {"verdict":"no"}</think>{"questions":[],"verdict":"yes","suggestsFeature":true}'],
  ['letter case and invisible characters', '{"questions":[],"verdict":" YE\u200bS","suggestsFeature":"True"}'],
  ['prose and a field too many', 'Sure {here}: {"questions":[],"verdict":"yes","suggestsFeature":true,"note":1}.'],
])('%s cost no repair', async (_, reply) => {
  const { judge, server } = await setUp({ chat: () => reply })
  expect(await judge.readReply(READ)).toEqual({ questions: [], verdict: 'yes', suggestsFeature: true })
  expect(server.chats).toHaveLength(1)
})

test('an ambiguous verdict is an error', async () => {
  const { judge } = await setUp({
    chat: () => ({ json: { questions: [], verdict: 'yes, no', suggestsFeature: true } }),
  })
  await expect(judge.readReply(READ)).rejects.toThrow(/verdict is wrong/)
})

describe('truncation', () => {
  test.each(['{"reason":"It na', '{"reason":"ok","score":0}'])('%s is named, not scored or cached', async (content) => {
    const { judge, spans, cacheFiles } = await setUp(
      { chat: () => ({ content, finishReason: 'length' }) },
      { maxTokens: 9 },
    )
    await expect(judge.grade(GRADE)).rejects.toMatchObject({
      name: 'JudgeError',
      message: expect.stringMatching(/truncated.*maxTokens \(EVAL_JUDGE_MAX_TOKENS\) from 9/),
      rawReply: content,
    })
    expect(spans[0].usage.outputTokens).toBeGreaterThan(0)
    expect(cacheFiles()).toEqual([])
  })

  test('an unfamiliar stop reason is not truncation', async () => {
    const { judge } = await setUp({ chat: () => ({ ...GOOD_GRADE, finishReason: 'eos' }) })
    expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
  })
})

test('a refusal is an error', async () => {
  const { judge } = await setUp({ chat: () => ({ content: null, refusal: 'I cannot help with that.' }) })
  await expect(judge.grade(GRADE)).rejects.toMatchObject({ name: 'JudgeError' })
})

test('any JSON object is read back unchanged, and a cut one never is', () => {
  const words = fc.constantFrom('True', 'None', ',}', '</think>', '{"a":1}', '\\', '"', '```')
  const objects = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), words))
  fc.assert(
    fc.property(objects, fc.nat(), (object, cut) => {
      const json = JSON.stringify(object, null, cut % 2)
      expect(readJsonObject(`\`\`\`json\n${json}\n\`\`\``, '')).toEqual(JSON.parse(json))
      expect(() => readJsonObject(json.slice(0, cut % json.length), '')).toThrow()
    }),
    { seed: 1, numRuns: 300 },
  )
})
