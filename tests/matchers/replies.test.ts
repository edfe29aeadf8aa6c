import { describe, expect, test } from 'vitest'
import { countWords } from '../../src/metrics/word-limit.js'
import { claim, graded, readingJudge, scriptedJudge, spanOf } from './support.js'

const asking = (...categories) => categories.map((category, index) => ({ question: `Question ${index}?`, category }))

describe('toHaveClarifiedCategory', () => {
  test.each([
    [['terminology'], 'terminology', 1, ['terminology', 'terminology']],
    [['true_goal'], ['Terminology', 'true goal'], 1, ['true_goal', 'true_goal']],
    [['true_goal'], 'terminology; true_goal;', 1, ['true_goal', 'true_goal']],
    [[], null, 1, ['no question', 'no question']],
    [['true_goal'], ['terminology'], 0.5, ['terminology', 'true_goal']],
    [['terminology', undefined], ['terminology'], 0.5, ['terminology', 'other']],
    [[], ['terminology'], 0, ['terminology', 'no question']],
    [['terminology'], [], 0, ['no question', 'terminology']],
  ])('asking in %j where %j is expected scores %d', async (asked, categories, value, [expected, actual]) => {
    const judge = readingJudge({ questions: asking(...asked) })
    for (const reply of ['Some text', { clarifications: asking(...asked) }]) {
      const { scores } = await graded(() => expect(reply).toHaveClarifiedCategory(categories), { judge })
      expect(scores.clarifying_accuracy).toMatchObject({ value, labels: { expected, actual } })
    }
    expect(judge.asked).toHaveLength(1)
  })

  test("the area's categories replace the default ones", async () => {
    const settings = { categories: { склад: 'which warehouse' }, judge: readingJudge({ questions: asking('Склад') }) }
    expect((await graded(() => expect('Какой?').toHaveClarifiedCategory('склад'), settings)).values).toEqual({
      clarifying_accuracy: 1,
    })
    await expect(graded(() => expect('Какой?').toHaveClarifiedCategory('terminology'), settings)).rejects.toThrow(
      'use склад',
    )
  })
})

describe('toAskQuestions', () => {
  const grade = (asked, expected, similarities) =>
    graded(() => expect('Text').toAskQuestions(expected), {
      judge: readingJudge({ questions: asking(...asked) }, { similarities }),
    })

  test('the cut-off comes before the assignment', async () => {
    // Assigning first would take 1.0 + 0.79 over 0.8 + 0.8, and keep one match.
    const { values } = await grade(
      [undefined, undefined],
      ['A?', 'B?'],
      [
        [1, 0.8],
        [0.8, 0.79],
      ],
    )
    expect(values).toEqual({ clarifying_f1: 1 })
  })

  test('one question answers for one expectation', async () => {
    const { scores, details } = await grade([undefined], ['A?', 'B?'], [[0.85], [0.9]])
    expect(scores.clarifying_f1).toMatchObject({ value: 2 / 3, reason: '1 of 2 questions asked; not asked: "A?"' })
    expect(details.clarifying_f1.questionPairs).toEqual([
      { asked: 'Question 0?', expected: 'B?', similarity: 0.9 },
      { expected: 'A?' },
    ])
  })

  test('both empty is 1 and one empty is 0, with no embeddings', async () => {
    const noEmbeddings = () => Promise.reject(new Error('asked for embeddings'))
    expect((await grade([], [], noEmbeddings)).values).toEqual({ clarifying_f1: 1 })
    expect((await grade([], ['A?'], noEmbeddings)).values).toEqual({ clarifying_f1: 0 })
    expect((await grade([undefined], [], noEmbeddings)).values).toEqual({ clarifying_f1: 0 })
  })
})

describe('toReturnVerdict', () => {
  test.each([
    [{ verdict: 'yes', suggestsFeature: true }, 'есть', [1, 'exempt']],
    [{ verdict: 'no' }, 'Нет', [1, 1]],
    [{ verdict: 'unknown' }, 'no', [0, 1]],
    [{ verdict: 'yes' }, 'не знаю', [0, 0]],
    [{ verdict: 'unknown', suggestsFeature: true }, 'unknown', [1, 0]],
    [{ verdict: null, suggestsFeature: true }, 'no', [0, 0]],
    [{ verdict: null, suggestsFeature: true }, 'yes', [0, 'exempt']],
  ])('%j against %s', async (reading, expected, scores) => {
    const { values } = await graded(() => expect('Text').toReturnVerdict(expected), { judge: readingJudge(reading) })
    expect(Object.values(values)).toEqual(scores)
  })

  test('the text decides, and the declared verdict only when there is none', async () => {
    const judge = readingJudge({ verdict: 'yes' })
    const grade = async (reply) => (await graded(() => expect(reply).toReturnVerdict('no'), { judge })).scores
    expect((await grade({ text: 'Yes, sure.', verdict: 'no' })).verdict_accuracy.labels).toEqual({
      expected: 'no',
      actual: 'yes',
    })
    expect((await grade({ verdict: false })).verdict_accuracy.value).toBe(1)
    expect((await grade({ verdict: 'probably' })).no_invented_feature).toMatchObject({
      value: 0,
      reason: expect.stringContaining('"probably"'),
    })
  })
})

describe('toHaveAtMostWords', () => {
  test.each([
    ['One two, three — four!', 4],
    ["Don't pay 1,200.50", 3],
    ['Резерв снят 🎉', 2],
    ['我们可以使用库存', 4],
    ['Резерв снят, см. ниже. '.repeat(5000), 20_000],
  ])('case %# counts right', (text, words) => {
    expect(countWords(text)).toBe(words)
  })

  test("the limit is inclusive, and a step's keys are not its words", async () => {
    await expect('one two').toHaveAtMostWords(2)
    await expect(spanOf('write', { caption: 'one\ntwo' })).toHaveAtMostWords(2)
    await expect(expect('one two three').toHaveAtMostWords(2)).rejects.toThrow('3 words; the limit is 2')
    await expect('…').not.toHaveAtMostWords(2)
    await expect(expect('one').toHaveAtMostWords('2')).rejects.toThrow('a whole number')
  })
})

test('toCoverPoints needs a decision on every point', async () => {
  const grade = (findPoints) =>
    graded(() => expect('Essay').toCoverPoints(['Cost', 'Risk']), { judge: scriptedJudge({ findPoints }) })
  expect((await grade([claim('cost'), claim('risks', false)])).scores.point_coverage).toMatchObject({
    value: 0.5,
    reason: '1 of 2 points covered; left out: "Risk"',
  })
  expect((await grade([claim('cost')])).values).toEqual({ point_coverage: 'judge_error' })
})

test("toSatisfyRubric records the judge's grade and reason, if it is in range", async () => {
  const grade = (score) =>
    graded(() => expect('Hi').toSatisfyRubric('Polite'), {
      judge: scriptedJudge({ grade: { score, reason: 'Curt.' } }),
    })
  expect((await grade(0.4)).scores.rubric).toEqual({ status: 'scored', value: 0.4, reason: 'Curt.' })
  for (const score of [4, Number.NaN, '1', undefined])
    expect((await grade(score)).values).toEqual({ rubric: 'judge_error' })
})

test.each(['', ' \n\u200b'])('the empty reply %j scores 0 on all 18 metrics, with no judge', async (text) => {
  const { values, judgesAsked } = await graded(
    async () => {
      await expect(text).toBeFaithfulTo(['context'])
      await expect(text).toMatchReference('reference')
      await expect(text).toBeRelevantTo('question')
      await expect(text).toCallTools([])
      await expect(text).toHaveClarifiedCategory(null)
      await expect(text).toAskQuestions([])
      await expect(text).toReturnVerdict('unknown')
      await expect(text).toHaveDate('2024-03-05')
      await expect(text).toHaveAtMostWords(10)
      await expect(text).toCoverPoints(['point'])
      await expect(text).toSatisfyRubric('Never rude')
      await expect(text).toRetrieve([])
      await expect(text).toCiteDomains(['a.org'])
    },
    { judge: scriptedJudge() },
  )
  expect(Object.values(values)).toEqual(Array(18).fill(0))
  expect(judgesAsked).toEqual([])
})
