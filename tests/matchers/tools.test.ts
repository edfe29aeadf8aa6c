import fc from 'fast-check'
import { expect, test } from 'vitest'
import { graded, spanOf } from './support.js'

const call = (name, args) => (args ? { name, args } : { name })
const stock = (sku) => call('stock', { sku })
const grade = (made, wanted, options) =>
  graded(() => expect({ text: 'Done.', toolCalls: made }).toCallTools(wanted, options))
const scores = async (...given) => Object.values((await grade(...given)).values)

test.each([
  ['both empty', [], [], {}, [1, 1]],
  ['no call where one was needed', [], [call('list')], {}, [0, 0]],
  ['a call where none was needed', [call('list')], [], {}, [0, 0]],
  ['parallel calls swapped', [stock('B'), stock('A')], [stock('A'), stock('B')], {}, [1, 1]],
  ['arguments left as text', [call('a', '{"x":2}')], [call('a', { x: { $optional: 1 } })], {}, [1, 0.5]],
  ['one call made twice', [stock('B'), stock('B')], [stock('A'), stock('B')], {}, [1, 0.5]],
  ['one call for two expectations', [stock('A')], [stock('A'), stock('A')], {}, [2 / 3, 0.5]],
  ['an extra call', [stock('A'), call('deleteOrder')], [stock('A')], {}, [2 / 3, 1]],
  ['an allowed extra call', [call('search'), stock('A')], [stock('A')], { allowExtraCalls: true }, [1, 1]],
  [
    'a forbidden call',
    [stock('A'), call('drop')],
    [stock('A')],
    { allowExtraCalls: true, forbidden: ['drop'] },
    [0, 1],
  ],
  ['tools out of order', [call('b'), call('a')], ['a', 'b'], { ordered: true }, [0.5, 0.5]],
  ['arguments out of order', [stock('B'), stock('A')], [stock('A'), stock('B')], { ordered: true }, [1, 0]],
  ['another key order', [call('a', { wh: 2, sku: 1 })], [call('a', { sku: 1, wh: 2 })], {}, [1, 1]],
  ['an unlisted argument', [call('a', { x: 1, y: 2 })], [call('a', { x: 1 })], {}, [1, 1]],
  ['an unlisted argument, exactly', [call('a', { x: 1, y: 2 })], [call('a', { x: 1 })], { exactArgs: true }, [1, 0.5]],
  ['a name alone, exactly', [call('a', { x: 1 })], ['a'], { exactArgs: true }, [1, 1]],
  ['an accepted name', [call('find', { q: 1 })], [call(['search', 'find'], { q: 1 })], {}, [1, 1]],
  ['an accepted list', [call('b'), call('c')], ['a'], { alternatives: [['b'], ['c', 'b']] }, [1, 1]],
  [
    'optional arguments earn nothing',
    [call('a', { y: 1 })],
    [call('a', { x: 1, y: { $optional: 1 }, z: { $optional: 1 } })],
    {},
    [1, 0],
  ],
  ['a wrong optional argument', [call('a', { x: 1, y: 2 })], [call('a', { x: 1, y: { $optional: 1 } })], {}, [1, 0.5]],
  [
    'a matcher for all arguments',
    [call('a', { x: 1, y: 2 })],
    [call('a', expect.objectContaining({ x: 2 }))],
    {},
    [1, 0],
  ],
  [
    'a pairing that greed would miss',
    [stock('A'), stock('B')],
    [stock({ $oneOf: ['A', 'B'] }), stock('A')],
    {},
    [1, 1],
  ],
])('%s', async (_, made, wanted, options, expected) => {
  expect(await scores(made, wanted, options)).toEqual(expected)
})

test.each([
  [5, [5], ['5', null, undefined]],
  [0, [0, -0], [false, '']],
  [null, [null], [0, undefined]],
  [[1, { a: 2 }], [[1, { a: 2 }]], [[{ a: 2 }, 1], [1], [1, { a: 2, b: 3 }]]],
  [{ $oneOf: ['NY', ['a']] }, ['NY', ['a']], ['ny', 'a', undefined]],
  [{ $optional: { $oneOf: [1, 2] } }, [2, null, undefined], [3]],
  [
    { to: { $any: true }, cc: { $optional: 'x' } },
    [{ to: 0 }, { to: 1, cc: 'x' }],
    [{}, { to: null }, { to: 1, cc: 'y' }],
  ],
  [{ $pattern: '^резерв' }, ['Резервы'], ['нет резерва', 5]],
  [/^a/g, ['ab', 'ac'], ['ba']],
  [{ $gt: 5 }, [{ $gt: 5 }], [6]],
  [{ constructor: { $any: true } }, [{ constructor: 1 }], [{}]],
  [[expect.closeTo(0.3), expect.any(String)], [[0.1 + 0.2, 'a']], [[0.4, 'a']]],
  [expect.toSatisfy((n) => n > 2), [3], [2]],
  [expect.not.stringContaining('x'), ['a'], ['x', undefined]],
])('the expected value %j', async (wanted, accepted, refused) => {
  const matches = async (value) => (await scores([call('t', { value })], [call('t', { value: wanted })]))[1] === 1
  for (const value of accepted) expect(await matches(value), JSON.stringify(value)).toBe(true)
  for (const value of refused) expect(await matches(value), JSON.stringify(value)).toBe(false)
})

test("a step's calls are read from a message, a list or one call, and garbage is not taken for no call", async () => {
  const message = spanOf('model', { role: 'ai', content: 'One moment', toolCalls: [stock('A')] })
  for (const step of [message, spanOf('plan', [stock('A')]), spanOf('plan', stock('A'))]) {
    await expect(step).toCallTools([stock('A')])
  }
  await expect(message).toHaveAtMostWords(2)
  await expect(spanOf('plan', [{ tool: 'drop' }])).not.toCallTools([])
})

test('reasons name the tool, the path and both values', async () => {
  const made = [call('ship', { to: { city: 'Тверь' } }), call('drop')]
  const { scores } = await grade(made, [call('ship', { to: { city: 'Тула' }, qty: 2 }), 'bill'])
  expect(scores.tool_selection.reason).toBe('not called: bill; not expected: drop')
  expect(scores.tool_arguments.reason).toBe(
    '0 of 3 arguments right; ship.to.city is "Тверь", expected "Тула", ship.qty is missing, no matching call to bill',
  )
  const swapped = await grade([call('b'), call('a')], ['a', 'b'], { ordered: true })
  expect(swapped.scores.tool_selection.reason).toMatch(/^out of order: [ab]$/)
})

test.each([
  [[{ name: 'a', arguments: { x: 1 } }], {}, 'has "arguments"; it takes name and args'],
  [[{ tool: 'a' }], {}, "a tool's name or { name, args }"],
  [[{ name: 'a', args: '{"x":1}' }], {}, 'must be an object'],
  [[{ name: 'a', args: undefined }], {}, 'must be an object'],
  [[call('a', { x: undefined })], {}, 'a.x is undefined'],
  [[call('a', { x: { $oneof: [1] } })], {}, 'write one of $oneOf'],
  [[call('a', { x: { $oneOf: [] } })], {}, 'takes a list'],
  [[call('a', { x: { $pattern: '' } })], {}, 'takes a regular expression'],
  [[call('a', { x: { $pattern: '(' } })], {}, 'a.x: Invalid regular expression'],
  [[call('a', JSON.parse(`${'{"x":'.repeat(70)}1${'}'.repeat(70)}`))], {}, 'nested more than 64 deep'],
  [Array(201).fill('a'), {}, '201 calls are expected; the limit is 200'],
  [['a'], { forbidden: ['a'] }, 'both expected and forbidden'],
  [['a'], { ordered: 'no' }, 'true or false'],
  [['a'], { alternatives: ['b'] }, 'a list of lists of calls'],
])('misuse %# is refused even when no call was made', async (wanted, options, message) => {
  await expect(grade([], wanted, options)).rejects.toThrow(message)
})

test('scores ignore the order of calls, and the expected calls themselves score 1', async () => {
  const args = fc.dictionary(fc.constantFrom('x', 'y', 'z'), fc.nat(2), { maxKeys: 3 })
  const calls = fc.array(fc.record({ name: fc.constantFrom('a', 'b'), args }), { maxLength: 5 })
  await fc.assert(
    fc.asyncProperty(calls, calls, fc.boolean(), async (made, wanted, exactArgs) => {
      const reversed = await scores(made.toReversed(), wanted.toReversed(), { exactArgs })
      expect(await scores(made, wanted, { exactArgs })).toEqual(reversed)
      expect(await scores(wanted.toReversed(), wanted, { exactArgs })).toEqual([1, 1])
    }),
    { seed: 3, numRuns: 200 },
  )
})
