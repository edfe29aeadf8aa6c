import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rebuildConversations } from '../../src/mining/conversations/rebuild.js'
import { nearDuplicates } from '../../src/mining/duplicates.js'
import { readExport } from '../../src/mining/exports/read-export.js'
import { assignRoles } from '../../src/mining/staff.js'
import { chatJson, entries, file, SUPPORT } from './exports.js'

function rebuild(lines, named = []) {
  const chatExport = readExport(file('result.json', chatJson(entries(lines))))
  const staff = assignRoles(chatExport, named)
  const ids = rebuildConversations(chatExport.chats).map(({ messages }) => messages.map(({ id }) => Number(id)))
  return { ids, staff: staff.members.map(({ name }) => name), from: staff.from, skipped: chatExport.skipped }
}

test('rebuilds a quiet group with slow answers, and suggests its staff', () => {
  expect(rebuild(SUPPORT)).toMatchObject({
    ids: [[1, 2, 3, 4, 5], [6, 7], [8, 10], [9, 11], [12, 13], [14]],
    staff: ['Ольга Белова'],
    from: 'suggestion',
  })
})

test.each([1, 7, 45, 600])('pairs requests with answers that come in turn, %i minutes apart', (minutes) => {
  const answers = ['Hello! Which version do you have?', 'Yes.', 'Restart the server and clear its cache first.']
  const lines = ['Kim', 'Lee', 'Ola', 'Uma', 'Ike', 'Zed'].flatMap((name, at) => [
    [2 * at * minutes, name, 'Hi, can the app print a receipt?'],
    [(2 * at + 1) * minutes, 'Agent', answers[at % 3]],
  ])
  expect(rebuild(lines)).toMatchObject({
    staff: ['Agent'],
    ids: [
      [1, 2],
      [3, 4],
      [5, 6],
      [7, 8],
      [9, 10],
      [11, 12],
    ],
  })
})

test('untangles a busy group by names and words', () => {
  const lines = [
    [0, 'Kim', 'Hi, my printer prints blank pages, any idea why?'],
    [0.2, 'Lee', 'Hello, how do I export an invoice to PDF?'],
    [1, 'Agent', 'Kim, which printer is it?'],
    [1.2, 'Agent', '@lee open the invoice and press Export'],
    [1.5, 'Kim', 'the laser one'],
    [1.6, 'Lee', 'thanks'],
  ]
  expect(rebuild(lines, ['agent']).ids).toEqual([
    [1, 3, 5],
    [2, 4, 6],
  ])
})

test('splits a private chat at long gaps, but not where an answer is due', () => {
  const lines = [
    [0, 'Kim', 'The report is empty'],
    [3000, 'Agent', 'Which report?'],
    [4500, 'Kim', 'Sales'],
    [4501, 'Agent', 'Fixed.'],
    [5000, 'Kim', 'Now I cannot log in'],
    [50_000, 'Kim', 'And this broke again', 4],
  ]
  expect(rebuild(lines, ['Agent']).ids).toEqual([[1, 2, 3, 4], [5], [6]])
})

test('takes staff by name, id or list, leaves bots out, and refuses a stranger', () => {
  const lines = [...SUPPORT, [20_000, 'HelperBot', 'Rate us']]
  expect(rebuild(lines, ['петр кузнецов, 901']).staff).toEqual(['Пётр Кузнецов', 'Ольга Белова'])
  expect(rebuild(lines).skipped.get('from bots')).toBe(1)
  expect(rebuild(lines, ['HelperBot']).ids.flat()).toContain(15)
  expect(() => rebuild(lines, ['Ольга'])).toThrow(
    'nobody named "Ольга" wrote in this export. Did you mean "Ольга Белова"?',
  )
})

test('puts every message in exactly one conversation', () => {
  const line = fc.tuple(
    fc.nat(9000),
    fc.constantFrom('a', 'b', 'c', 'd'),
    fc.constantFrom('hi?', 'ok', '@a see'),
    fc.option(fc.nat(40), { nil: undefined }),
  )
  fc.assert(
    fc.property(fc.array(line, { maxLength: 40 }), (lines) => {
      expect(
        rebuild(lines)
          .ids.flat()
          .sort((a, b) => a - b),
      ).toEqual(lines.map((_, at) => at + 1))
    }),
    { seed: 6, numRuns: 50 },
  )
})

test('merges rewordings, but not other objects or negations', () => {
  const texts = [
    'Можно ли выгрузить остатки в Excel?',
    'Можно ли выгрузить остатки в PDF?',
    'Добрый день, [name]! можно ли выгрузить остатки в excel',
    'The receipt prints twice',
    'The receipt does not print twice',
  ]
  expect(nearDuplicates([0, 1, 2, 3, 4], (at) => texts[at])).toEqual([[0, 2], [1], [3], [4]])
})
