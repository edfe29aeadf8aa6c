import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { offlineJudge } from '../../src/judge/offline/offline-judge.js'
import { answerCorrectness } from '../../src/metrics/correctness.js'
import { findStaleReference } from '../../src/metrics/stale-reference.js'
import { claim, graded, scriptedJudge } from './support.js'

const claims = (supported, unsupported) => [
  ...Array(supported).fill(claim('true')),
  ...Array(unsupported).fill(claim('false', false)),
]

test('faithfulness is 0 without evidence or without claims, and says which', async () => {
  const judge = scriptedJudge({ checkClaims: [] })
  const grade = async (text, contexts) =>
    (await graded(() => expect(text).toBeFaithfulTo(contexts), { judge })).scores.faithfulness
  for (const contexts of [[], [''], ' ']) {
    expect(await grade('Резерв включается в настройках склада', contexts)).toMatchObject({
      value: 0,
      reason: expect.stringContaining('nothing was retrieved'),
    })
  }
  expect(judge.asked).toEqual([])
  expect(await grade('Не знаю, в базе этого нет', ['', 'Склад'])).toMatchObject({
    value: 0,
    reason: expect.stringContaining('no claims'),
  })
  expect(judge.asked).toEqual([
    ['checkClaims', { answer: 'Не знаю, в базе этого нет', contexts: ['Склад'], question: 'How do I reserve stock?' }],
  ])
})

test('correctness is 0.75 × F1 + 0.25 × cosine, and no claims earn no F1', () => {
  expect(answerCorrectness({ claims: claims(2, 1), missed: ['a', 'b', 'c'] }, 0.8, 'r').value).toBeCloseTo(0.575, 12)
  expect(answerCorrectness({ claims: [], missed: [] }, 0.4, 'r').value).toBe(0.1)
  expect(answerCorrectness({ claims: claims(1, 0), missed: [] }, -0.3, 'r').value).toBe(0.75)
})

test('correctness stays in 0..1, and a false or missed claim never raises it', () => {
  const cosines = fc.double({ min: -1, max: 1.0001, noNaN: true })
  fc.assert(
    fc.property(fc.nat(9), fc.nat(9), fc.nat(9), cosines, (right, wrong, missed, cosine) => {
      const score = (extra, lacking) =>
        answerCorrectness({ claims: claims(right, extra), missed: Array(lacking).fill('m') }, cosine, 'r').value
      const value = score(wrong, missed)
      return value >= 0 && value <= 1 && score(wrong + 1, missed) <= value && score(wrong, missed + 1) <= value
    }),
    { seed: 5 },
  )
})

test('relevancy is the clamped mean cosine; a hedge is reported and only evasion zeroes it', async () => {
  const grade = async (decision, cosines) => {
    const inferQuestions = { questions: ['a', 'b', 'c'], noncommittal: false, hedged: false, ...decision }
    const judge = scriptedJudge({ inferQuestions, similarities: [cosines] })
    return (await graded(() => expect('Точно не скажу, но проверьте права').toBeRelevantTo('Почему?'), { judge }))
      .scores.answer_relevancy
  }
  expect(await grade({ hedged: true }, [1, 0.5, 0.75])).toMatchObject({
    value: 0.75,
    reason: expect.stringContaining('hedges'),
  })
  expect((await grade({}, [-0.5, 0.1, 0.1])).value).toBe(0)
  expect((await grade({ noncommittal: true, questions: [] }, [1, 1, 1])).value).toBe(0)
})

test('changing only the answer lowers each RAG metric', async () => {
  const reference = 'You reserve stock from the sales order with the Reserve button.'
  const grade = async (answer) => {
    const body = async () => {
      await expect(answer).toBeFaithfulTo([reference])
      await expect(answer).toMatchReference(reference)
      await expect(answer).toBeRelevantTo('How do I reserve stock for a sales order?')
    }
    return (await graded(body, { judge: offlineJudge() })).values
  }
  const [grounded, invented] = [await grade(reference), await grade('Payroll taxes are filed every quarter by fax.')]
  expect(Object.keys(grounded).filter((metric) => invented[metric] < grounded[metric])).toHaveLength(3)
})

describe('stale references', () => {
  const backed = [{ ...claim('A reserve lasts 14 days'), evidence: 'lasts 14 days' }]
  const flag = async (checkClaims, compareClaims, { metric, negated } = {}) => {
    const reply = { text: 'A reserve lasts 14 days.' }
    const body = async () => {
      await expect(reply).toBeFaithfulTo(['A reserve lasts 14 days.'], { metric: metric && `${metric}_kb` })
      await (negated ? expect(reply).not : expect(reply)).toMatchReference('A reserve lasts 7 days.', { metric })
    }
    const { scores, details } = await graded(body, {
      judge: scriptedJudge({ checkClaims, compareClaims, similarities: [[0.95]] }),
    })
    return findStaleReference({ reply, scores, details })
  }
  const changed = { claims: claims(4, 1), missed: ['A reserve lasts 7 days'] }

  test('a supported answer that disagrees with the reference is flagged with its evidence, under any metric name', async () => {
    const expected = { reference: 'A reserve lasts 7 days.', answer: 'A reserve lasts 14 days.', claims: backed }
    expect(await flag(backed, changed)).toEqual(expected)
    expect(await flag(backed, changed, { metric: 'own' })).toEqual(expected)
    expect(await flag(backed, { claims: claims(1, 3), missed: [] })).toEqual(expected)
  })

  test('an unsupported, incomplete, slightly longer or negated one is not', async () => {
    expect(await flag(claims(4, 1), changed)).toBeUndefined()
    expect(await flag([], changed)).toBeUndefined()
    expect(await flag(backed, { claims: claims(1, 0), missed: ['a', 'b', 'c'] })).toBeUndefined()
    expect(await flag(backed, { claims: claims(1, 1), missed: [] })).toBeUndefined()
    expect(await flag(backed, changed, { negated: true })).toBeUndefined()
  })

  const isFlagged = async ({ question, text, article = '', reference }, judge = offlineJudge()) => {
    const reply = { text, contexts: [`${text} ${article}`] }
    const body = async () => {
      await expect(reply).toBeFaithfulTo(reply.contexts)
      await expect(reply).toMatchReference(reference)
      await expect(reply).toBeRelevantTo(question)
    }
    const { scores, details } = await graded(body, { judge, input: question })
    expect(scores.faithfulness.value).toBe(1)
    return findStaleReference({ reply, scores, details }) !== undefined
  }

  test.each([
    ['How long is a quote valid?', 'A quote is valid for 21 days.', 'A quote is valid for 10 days.'],
    ['How long is a quote valid?', 'A quote is valid for 21 days.', '10'],
    ['Where are tax rates set?', 'Tax rates are set in Finance > Duties.', 'Open Settings > Company > Levies.'],
    [
      'Where do I add a rate?',
      'Add a new tax rate under Finance > Duties.',
      'Add a new tax rate under Setup > Duties.',
    ],
    ['Сколько действует счёт?', 'Счёт действует 21 день.', 'Счёт действует 10 дней.'],
    ['报价有效期多久？', '报价的有效期是21天。', '报价的有效期是10天。'],
  ])('the offline judge flags an outdated reference: %s', async (question, text, reference) => {
    const article = 'Archive it after 10 days in Settings > Company.'
    expect(await isFlagged({ question, text, article, reference })).toBe(true)
  })

  test('the wrong passage, quoted faithfully, is not flagged by either judge', async () => {
    const question = 'When does a quote expire?'
    const reference = 'A quote is valid for 21 days.'
    const wrongSentence = { question, reference, text: 'An expired quote is archived.', article: reference }
    const wrongArticle = { question, reference, text: 'Pallets are weighed at the gate.' }
    const model = (cosine) =>
      scriptedJudge({
        checkClaims: backed,
        compareClaims: { claims: claims(0, 1), missed: ['Quotes last three weeks'] },
        inferQuestions: { questions: ['a', 'b', 'c'], noncommittal: false },
        similarities: (_, right) => [right.map(() => cosine)],
      })
    expect(await isFlagged(wrongSentence)).toBe(false)
    expect(await isFlagged(wrongArticle)).toBe(false)
    expect(await isFlagged(wrongSentence, model(0.7))).toBe(false)
    expect(await isFlagged(wrongArticle, model(0.15))).toBe(false)
    expect(await isFlagged({ question, reference, text: 'A quote is valid for 30 days.' }, model(0.9))).toBe(true)
  })
})
