import { readFileSync, writeFileSync } from 'node:fs'
import { ChatOpenAI, OpenAIEmbeddings } from '@langchain/openai'
import { describe, expect, test, vi } from 'vitest'
import { sum } from '../../../src/core/collections.js'
import { startOpenAiServer, wordVector } from '../../support/openai-server.js'
import { GOOD_GRADE, GRADE, setUp } from './setup.js'

describe('the reply cache', () => {
  test('a repeat is served from disk, with its first duration and usage, and needs no key', async () => {
    const { judge, newJudge, server, spans } = await setUp({ chat: () => GOOD_GRADE, delayMs: 30 })
    await judge.grade(GRADE)
    vi.stubEnv('OPENAI_API_KEY', '')
    expect(await newJudge().grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(server.chats).toHaveLength(1)
    expect(spans[0].cached).toBeUndefined()
    expect(spans[1]).toMatchObject({
      cached: true,
      durationMs: spans[0].durationMs,
      usage: { inputTokens: spans[0].usage.inputTokens },
    })
  })

  test('any change to the request, model or endpoint misses', async () => {
    const { judge, newJudge, server } = await setUp({ chat: () => GOOD_GRADE })
    const model = (fields) => ({ model: new ChatOpenAI({ model: 'own', ...fields }) })
    await judge.grade(GRADE)
    await judge.grade({ ...GRADE, rubric: 'Names two menus.' })
    await judge.grade({ ...GRADE, question: 'Where?' })
    const changes = [
      { model: 'judge-2' },
      { temperature: 0 },
      { cache: false },
      model(),
      model({ modelKwargs: { seed: 1 } }),
    ]
    for (const options of changes) await newJudge(options).grade(GRADE)
    expect(server.chats).toHaveLength(8)

    await newJudge(model({ apiKey: 'sk-rotated-77aa88bb' })).grade(GRADE)
    expect(server.chats).toHaveLength(8)

    const other = await startOpenAiServer({ chat: () => GOOD_GRADE })
    vi.stubEnv('OPENAI_BASE_URL', other.url)
    await newJudge().grade(GRADE)
    await newJudge(model()).grade(GRADE)
    expect(other.chats).toHaveLength(2)
  })

  test('identical requests at once share one call and pay once', async () => {
    const { judge, server, spans } = await setUp({ chat: () => GOOD_GRADE }, { cache: false })
    await Promise.all(Array.from({ length: 20 }, () => judge.grade(GRADE)))
    expect(server.chats).toHaveLength(1)
    expect(spans.filter(({ cached }) => !cached)).toHaveLength(1)
  })

  test.each([(text) => text.slice(0, 20), () => '', () => 'null', () => '{"text":"{}","base64":"A"}'])(
    'a damaged entry is a miss: %s',
    async (damage) => {
      const { judge, newJudge, server, cacheFiles } = await setUp({ chat: () => GOOD_GRADE })
      const decide = (asked) => Promise.all([asked.grade(GRADE), asked.similarities(['a b'], ['a'])])
      const first = await decide(judge)
      for (const file of cacheFiles()) writeFileSync(file, damage(readFileSync(file, 'utf8')))
      expect(await decide(newJudge())).toEqual(first)
      expect([server.chats.length, server.embeddings.length]).toEqual([2, 2])
    },
  )

  test('a cache that cannot be written costs a warning, not the score', async () => {
    const { judge, run } = await setUp({ chat: () => GOOD_GRADE })
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    writeFileSync(run.cacheDir, 'a file in the way')
    expect(await judge.grade(GRADE)).toEqual(GOOD_GRADE.json)
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('not being cached'))
  })
})

describe('embeddings', () => {
  const cases = Array.from({ length: 30 }, (_, index) => [[`question ${index}`], [`answer ${index}`, 'shared', ' ']])

  test('concurrent cases share one request, and a re-run makes none and scores the same', async () => {
    const { judge, newJudge, server, spans } = await setUp({ embed: (text) => wordVector(text).map((x) => x / 3) })
    const first = await Promise.all(cases.map(([left, right]) => judge.similarities(left, right)))
    expect(first[1]).toEqual([[expect.closeTo(0.5), 0, 0]])
    expect(server.embeddings).toHaveLength(1)
    const { input } = server.embeddings[0]
    expect(new Set(input).size).toBe(input.length)
    const paidTokens = sum(spans.filter(({ cached }) => !cached).map(({ usage }) => usage.inputTokens))
    expect(Math.abs(paidTokens - input.join('').length / 4)).toBeLessThanOrEqual(15)

    const again = newJudge()
    expect(await Promise.all(cases.map(([left, right]) => again.similarities(left, right)))).toEqual(first)
    expect(server.embeddings).toHaveLength(1)
  })

  test('a batch limit or one text that is too long costs no other case', async () => {
    const embed = (text, { input }) =>
      input.length > 10 || text === 'answer 7' ? { status: 413, error: 'too large' } : wordVector(text)
    const { judge } = await setUp({ embed })
    const results = await Promise.allSettled(cases.map(([left, right]) => judge.similarities(left, right)))
    expect(results.flatMap(({ reason }, index) => (reason ? [[index, reason.name]] : []))).toEqual([[7, 'JudgeError']])
  })

  test('a vector that is not numbers is an error and is not cached', async () => {
    const { judge, cacheFiles } = await setUp({ embed: () => [null, 1] })
    await expect(judge.similarities(['a'], ['b'])).rejects.toMatchObject({ name: 'JudgeError' })
    expect(cacheFiles()).toEqual([])
  })

  test('a model that finds all texts alike gets a higher cut-off for the same question', async () => {
    const { judge, newJudge } = await setUp({ embed: (text) => [...wordVector(text), 6] })
    const [[unlike, alike]] = await judge.similarities(
      ['Which warehouse holds the stock?'],
      ['When was payroll last run?', 'Which warehouse holds the stock now?'],
    )
    expect(unlike).toBeGreaterThan(0.85)
    expect(unlike).toBeLessThan(judge.sameQuestionCutoff)
    expect(alike).toBeGreaterThan(judge.sameQuestionCutoff)
    expect(newJudge({ sameQuestionCutoff: 0.8 }).sameQuestionCutoff).toBe(0.8)
  })

  test('their own server never gets the chat key', async () => {
    const { newJudge } = await setUp({})
    const other = await startOpenAiServer({})
    vi.stubEnv('EVAL_EMBEDDINGS_BASE_URL', `${other.url}/embeddings/`)
    await newJudge().similarities(['a'], ['b'])
    vi.stubEnv('EVAL_EMBEDDINGS_API_KEY', 'own-key-12345')
    await newJudge().similarities(['c'], ['d'])
    expect(other.embeddings.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer own-key-12345'])
  })

  test('LangChain embeddings work, under the one retry policy', async () => {
    const embed = (text) =>
      server.embeddings.length === 1 ? { status: 429, headers: { 'retry-after': '0' } } : wordVector(text)
    const { newJudge, server } = await setUp({ embed })
    const embeddings = new OpenAIEmbeddings({ model: 'own-embedder' })
    const ownRetries = vi.spyOn(embeddings.caller, 'call')
    expect(await newJudge({ embeddings }).similarities(['a b'], ['a b'])).toEqual([[1]])
    expect(server.embeddings).toHaveLength(2)
    expect(ownRetries).not.toHaveBeenCalled()
  })
})
