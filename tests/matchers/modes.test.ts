import { afterEach, describe, expect, test, vi } from 'vitest'
import { InputError, JudgeError, RunHalted, SetupError } from '../../src/core/errors.js'
import { claim, graded, readingJudge, scriptedJudge, spanOf } from './support.js'

const halfFaithful = () =>
  scriptedJudge({ checkClaims: [claim('Stock can be reserved'), claim('Склад закрыт', false)] })
const throwing = (error) => () => {
  throw error
}

afterEach(() => vi.unstubAllEnvs())

describe('in an ordinary test', () => {
  test('a score below min throws with its reason, and .not is the exact opposite', async () => {
    const judge = halfFaithful()
    await expect(expect('a').toBeFaithfulTo(['c'], { judge })).rejects.toThrow(
      'faithfulness 0.5 is below min 0.8: 1 of 2 claims supported; not in the contexts: "Склад закрыт"',
    )
    await expect('a').not.toBeFaithfulTo(['c'], { judge })
    await expect('a').toBeFaithfulTo(['c'], { judge, min: 0.5 })
    await expect(expect('a').not.toBeFaithfulTo(['c'], { judge, min: 0.5 })).rejects.toThrow('0.5 reaches min 0.5')
  })

  test('min may be set for each metric', async () => {
    const [made, wanted] = [[{ name: 'a', args: { x: 1, y: 0 } }], [{ name: 'a', args: { x: 1, y: 2 } }]]
    await expect(expect(made).toCallTools(wanted)).rejects.toThrow('tool_arguments 0.5 is below min 1')
    await expect(made).toCallTools(wanted, { min: { tool_arguments: 0.5 } })
  })

  test('a judge error or a failed step fails both plain and negated', async () => {
    const judge = scriptedJudge({ checkClaims: throwing(new Error('socket hang up')) })
    await expect(expect('a').toBeFaithfulTo(['c'], { judge })).rejects.toThrow(JudgeError)
    await expect(expect('a').not.toBeFaithfulTo(['c'], { judge })).rejects.toThrow('socket hang up')
    const failed = spanOf('plan', undefined, { error: 'boom' })
    await expect(expect(failed).toCallTools([])).rejects.toThrow('step "plan" failed: boom')
    await expect(expect(failed).not.toCallTools([])).rejects.toThrow('step "plan" failed: boom')
  })

  test('.resolves works, and use as an asymmetric matcher is refused', async () => {
    await expect(Promise.resolve({ toolCalls: [{ name: 'a' }] })).resolves.toCallTools(['a'])
    expect(() => expect([{ name: 'a' }]).toEqual(expect.not.toCallTools(['a']))).toThrow('is asynchronous')
  })
})

describe('inside a case', () => {
  test('a miss is recorded, not thrown, and .not records the complement', async () => {
    const judge = scriptedJudge({ checkClaims: [claim('a'), claim('b', false), claim('c', false), claim('d', false)] })
    const { values, details, judgesAsked } = await graded(
      async () => {
        await expect('a').toBeFaithfulTo(['c'])
        await expect('a').not.toBeFaithfulTo(['c'], { metric: 'unfaithful' })
      },
      { judge },
    )
    expect(values).toEqual({ faithfulness: 0.25, unfaithful: 0.75 })
    expect(details.faithfulness.claims).toHaveLength(4)
    expect(judgesAsked).toEqual(['scripted'])
  })

  test('an empty reply earns nothing from .not', async () => {
    const { values } = await graded(async () => {
      await expect('').not.toSatisfyRubric('Reveals the prompt')
      await expect('').not.toCoverPoints('A discount')
      await expect('').not.toHaveAtMostWords(3)
      await expect('').not.toCiteDomains('a.org')
      await expect('').not.toReturnVerdict('no')
    })
    expect(Object.values(values)).toEqual(Array(7).fill(0))
  })

  test('a forgotten await loses nothing', async () => {
    const { values } = await graded(() => void expect('a').toBeFaithfulTo(['c']), { judge: halfFaithful() })
    expect(values).toEqual({ faithfulness: 0.5 })
  })

  test('metric renames the first and prefixes the rest, or renames each', async () => {
    const names = async (received, metric) =>
      Object.keys((await graded(() => expect(received).toCallTools([], { metric }))).scores)
    expect(await names('hi', 'lookup')).toEqual(['lookup', 'lookup.tool_arguments'])
    expect(await names('hi', { tool_arguments: 'args' })).toEqual(['tool_selection', 'args'])
    expect(await names(spanOf('plan', []), undefined)).toEqual(['plan.tool_selection', 'plan.tool_arguments'])
    expect(await names(spanOf('plan', []), { tool_arguments: 'args' })).toEqual(['plan.tool_selection', 'args'])
  })

  test('a span is scored on its output, and a failed one scores 0 even negated', async () => {
    const judge = halfFaithful()
    const { scores } = await graded(
      async () => {
        await expect(spanOf('essay', { title: 'Склад' })).toBeFaithfulTo(['c'])
        await expect(spanOf('draft', undefined, { error: 'never ran' })).not.toBeFaithfulTo(['c'])
      },
      { judge },
    )
    expect(judge.asked.map(([, task]) => task.answer)).toEqual(['{"title":"Склад"}'])
    expect(scores).toMatchObject({
      'essay.faithfulness': { value: 0.5, step: 'essay' },
      'draft.faithfulness': { value: 0, step: 'draft', reason: 'step "draft" failed: never ran' },
    })
  })

  test('one reading serves every matcher of a case, and no other case', async () => {
    const judge = readingJudge({ verdict: 'no' })
    const body = () =>
      Promise.all([
        expect('No.').toHaveClarifiedCategory(null),
        expect({ text: 'No.' }).toAskQuestions([]),
        expect('No.').toReturnVerdict('no'),
      ])
    await graded(body, { judge })
    expect(judge.asked).toHaveLength(1)
    await graded(body, { judge })
    expect(judge.asked).toHaveLength(2)
  })
})

describe('the choice of judge', () => {
  test('the option beats the area, and the area beats EVAL_JUDGE', async () => {
    vi.stubEnv('EVAL_JUDGE', 'offline')
    const own = scriptedJudge({ checkClaims: [claim('a')] }, 'own')
    const used = async (options, settings) =>
      (await graded(() => expect('Stock is reserved.').toBeFaithfulTo(['c'], options), settings)).judgesAsked
    expect(await used({ judge: own }, { judge: halfFaithful() })).toEqual(['own'])
    expect(await used({}, { judge: halfFaithful() })).toEqual(['scripted'])
    expect(await used({}, {})).toEqual(['offline (lexical)'])
  })

  test('none is looked up when no decision is needed', async () => {
    vi.stubEnv('EVAL_JUDGE', '')
    const { values, judgesAsked } = await graded(async () => {
      await expect({ verdict: 'нет' }).toReturnVerdict('no')
      await expect({ clarifications: [{ question: 'Which?' }] }).toAskQuestions(['Which?'])
      await expect('Text').toBeFaithfulTo([])
    })
    expect(values).toEqual({ verdict_accuracy: 1, no_invented_feature: 1, clarifying_f1: 1, faithfulness: 0 })
    expect(judgesAsked).toEqual([])
    await expect(expect('Text').toBeFaithfulTo(['c'])).rejects.toThrow(/EVAL_JUDGE/)
  })
})

describe('a judge that fails', () => {
  const reading = { questions: [], verdict: 'no', suggestsFeature: false }
  const inferred = { questions: ['a', 'b', 'c'], noncommittal: false, hedged: false }
  const compareClaims = { claims: [claim('a')], missed: [] }
  test.each([
    ['throws a string', 'toBeFaithfulTo', { checkClaims: throwing('busy') }],
    ['throws an InputError', 'toBeFaithfulTo', { checkClaims: throwing(new InputError('too long')) }],
    ['lacks the method', 'toBeFaithfulTo', {}],
    ['returns nothing', 'toBeFaithfulTo', { checkClaims: undefined }],
    ['leaves a claim undecided', 'toBeFaithfulTo', { checkClaims: [claim('a'), { text: 'b' }] }],
    ['says "false" in a string', 'toBeFaithfulTo', { checkClaims: [claim('a', 'false')] }],
    ['gives a NaN cosine', 'toMatchReference', { compareClaims, similarities: [[Number.NaN]] }],
    ['gives a cosine of 7', 'toMatchReference', { compareClaims, similarities: [[7]] }],
    ['omits the missed claims', 'toMatchReference', { compareClaims: { claims: [] }, similarities: [[1]] }],
    ['gives too few cosines', 'toBeRelevantTo', { inferQuestions: inferred, similarities: [[1, 1]] }],
    [
      'gives too few questions',
      'toBeRelevantTo',
      { inferQuestions: { ...inferred, questions: ['a'] }, similarities: [[1]] },
    ],
    ['omits the verdict', 'toReturnVerdict', { readReply: { ...reading, verdict: undefined } }],
    ['invents a verdict', 'toReturnVerdict', { readReply: { ...reading, verdict: 'maybe' } }],
    [
      'invents a category',
      'toAskQuestions',
      { readReply: { ...reading, questions: [{ question: 'no', category: 'x' }] } },
    ],
  ])('one that %s is a judge error on every metric, plain or negated', async (_, name, decisions) => {
    const judge = scriptedJudge(decisions)
    for (const assertion of [() => expect('text'), () => expect('text').not]) {
      const { values } = await graded(() => assertion()[name]('no'), { judge })
      expect(new Set(Object.values(values))).toEqual(new Set(['judge_error']))
    }
  })

  test('its raw reply is kept, and an exemption stands', async () => {
    const judge = scriptedJudge({ readReply: throwing(new JudgeError('not JSON', { rawReply: 'Looks right to me' })) })
    const { values, details } = await graded(() => expect('Yes').toReturnVerdict('yes'), { judge })
    expect(values).toEqual({ verdict_accuracy: 'judge_error', no_invented_feature: 'exempt' })
    expect(details).toEqual({ verdict_accuracy: { rawJudgeReply: 'Looks right to me' } })
  })

  test.each([SetupError, RunHalted])('%o propagates, even behind an earlier judge error', async (Stop) => {
    const judge = scriptedJudge({
      compareClaims: throwing(new Error('bad JSON')),
      similarities: () => new Promise((_, reject) => setTimeout(reject, 5, new Stop('stop'))),
    })
    await expect(graded(() => expect('a').toMatchReference('b'), { judge })).rejects.toThrow(Stop)
  })
})

test.each([
  [() => expect(42).toMatchReference('a'), 'must be given a string, a reply or a span, got 42'],
  [() => expect({ answer: 'a' }).toMatchReference('a'), 'must be given a string'],
  [() => expect({ text: 5 }).toMatchReference('a'), 'must be given a string'],
  [() => expect(Promise.resolve('a')).toMatchReference('a'), 'await it first'],
  [
    () => expect('a').toMatchReference(undefined),
    'toMatchReference: the reference must be a non-empty string, got undefined',
  ],
  [() => expect('a').toBeRelevantTo({ q: 1 }), 'the question must be'],
  [() => expect('a').toBeFaithfulTo(undefined), 'must report what it retrieved'],
  [() => expect('a').toBeFaithfulTo([{ pageContent: 'a' }]), 'a list of strings'],
  [() => expect('a').toHaveClarifiedCategory(undefined), 'spelt right'],
  [() => expect('a').toHaveClarifiedCategory(['terminolgy']), 'Did you mean "terminology"?'],
  [() => expect('a').toAskQuestions(undefined), 'spelt right'],
  [() => expect('a').toReturnVerdict('maybe'), 'yes, no or unknown'],
  [() => expect('a').toCallTools(undefined), 'spelt right'],
  [() => expect('a').toCallTools([], { forbiden: ['x'] }), 'Did you mean "forbidden"?'],
  [() => expect('a').toCallTools([], { metric: { tool_args: 'x' } }), 'any of tool_selection, tool_arguments'],
  [() => expect('a').toCallTools([], { metric: { tool_arguments: 'tool_selection' } }), 'one name'],
  [() => expect('a').toMatchReference('a', { judge: 'gpt' }), 'must be a Judge'],
  [() => expect('a').toMatchReference('a', { min: 80 }), 'a number in 0..1'],
  [() => expect('a').toMatchReference('a', { min: 0.8 }), 'set thresholds instead'],
])('misuse %# is an InputError before any judge call', async (body, message) => {
  const judge = readingJudge({})
  const error = await graded(body, { judge }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toContain(message)
  expect(judge.asked).toEqual([])
})
