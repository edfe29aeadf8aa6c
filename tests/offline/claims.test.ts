import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'
import { SetupError } from '../../src/core/errors.js'
import { offlineJudge } from '../../src/judge/offline/offline-judge.js'
import { splitSentences } from '../../src/judge/offline/text/sentences.js'

const judge = offlineJudge()
const support = async (answer, ...contexts) =>
  (await judge.checkClaims({ answer, contexts })).map((claim) => claim.supported)

describe('sentences', () => {
  test.each([
    ['可以预留库存。请打开订单！', ['可以预留库存。', '请打开订单！']],
    ['- open the order\n- press Reserve\n2) save', ['open the order', 'press Reserve', 'save']],
    [
      'Это резерв, т.е. запас, см. п. 3. Нужна 8.3.24. Всё',
      ['Это резерв, т.е. запас, см. п. 3.', 'Нужна 8.3.24.', 'Всё'],
    ],
    ['Ask Dr. Lee, e.g. by mail. it costs 3.50', ['Ask Dr. Lee, e.g. by mail.', 'it costs 3.50']],
    ['Use warehouse B. It is free.', ['Use warehouse B.', 'It is free.']],
    ['Книга А. С. Пушкина. Цена 5 руб. Всё.', ['Книга А. С. Пушкина.', 'Цена 5 руб.', 'Всё.']],
  ])('%s', (text, sentences) => expect(splitSentences(text)).toEqual(sentences))

  test('no letter is lost', () => {
    const letters = (text) => text.replace(/\P{L}/gu, '')
    const piece = fc.constantFrom('Stock', 'см', '库存', '.', '。', '?', ' ', '\n', '- ', '1. ', '"', '[1]')
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        expect(letters(splitSentences(pieces.join('')).join(''))).toBe(letters(pieces.join('')))
      }),
      { seed: 1 },
    )
  })
})

describe('support', () => {
  const article = `A reserve lasts 30 days. Passwords expire after 90 days. The plan allows 5 users and 1,000 items.
Posted invoices cannot be edited. Reserves are released by a manager. They are not released automatically.
Export to PDF is unavailable. Orders ship without approval. The year closes in January.
If an order is not paid, the order is held.
Резерв хранится 14 дней. Оплаты картой нет. Склад закрыт. 系统可以预留库存。`

  test.each([
    ['Reserves last thirty days.', 'Reserves last 45 days.'],
    ['According to the article, a reserve lasts 30 days [1].', 'A reserve lasts 90 days.'],
    ['The plan allows 5 users and 1000 items.', 'The plan allows 1000 users and 5 items.'],
    ["You can't edit a posted invoice.", 'You can edit a posted invoice.'],
    ['A manager releases reserves.', 'A manager never releases reserves.'],
    ['Reserves are not released automatically.', 'Reserves are released automatically.'],
    ['PDF export is not available.', 'You can export to PDF.'],
    ['Orders ship without approval.', 'Orders ship with approval.'],
    ['The year closes in January.', 'In June the year closes.'],
    ['Sure, a reserve lasts 30 days.', 'The plan allows 5 users and 1,000 items for 30 days, and mines free bitcoin.'],
    ['Резервы хранятся четырнадцать дней', 'Резервы хранятся 30 дней'],
    ['Картой оплаты нет.', 'Оплата картой есть.'],
    ['If an order is not paid, the order is held.', 'If an order is paid, the order is held.'],
    ['Reserves last 30 days.', 'Reserves last 30 days and are not renewable.'],
    ['A reserve lasts 30 days.', 'A reserve lasts 30 weeks.'],
    ['Резерв хранится 14 суток.', 'Резерв хранится 14 часов.'],
    ['Склад закрыт', 'Склад не закрыт'],
    ['可以预留库存。', '不能预留库存。'],
  ])('backs "%s" and not "%s"', async (right, wrong) => {
    expect([await support(right, article), await support(wrong, article)]).toEqual([[true], [false]])
  })

  test.each([
    ['预留库存保留十四天。', '预留库存保留１４天。', '预留库存保留七天。'],
    ['试用期为一个月，十分方便。', '试用期为1个月。', '试用期为一年。'],
    ['The trial lasts twenty-one days.', 'The trial lasts 21 days.', 'The trial lasts twenty days.'],
    ['The freezer runs at -18 degrees.', 'A freezer runs at −18 degrees.', 'The freezer runs at 18 degrees.'],
    ['The discount is 5%.', 'A discount is 5%.', 'The discount is $5.'],
    ['Daily support opens at 9 am.', 'Daily support opens at 9am.', 'Daily support opens at 9 pm.'],
    ['Basic costs $10, and Pro costs $25.', 'Pro costs $25.', 'Pro costs $10.'],
    ['基础版每月99元，专业版每月二百九十九元。', '专业版每月299元。', '专业版每月99元。'],
    ['Version 3 gives way to version 4.', 'version 3 gives way to version 4', 'Version 4 gives way to version 4.'],
    [
      'Negative stock is disabled by default.',
      'By default negative stock is disabled.',
      'Negative stock is enabled by default.',
    ],
    [
      'Остатки склада по умолчанию отключены.',
      'По умолчанию остатки отключены.',
      'Остатки склада по умолчанию включены.',
    ],
    ['Unsigned sales orders expire weekly.', 'Unsigned orders expire weekly.', 'Signed sales orders expire weekly.'],
    [
      'The main warehouse office is now in Paris.',
      'The office is in Paris.',
      'The main warehouse office is now in Lyon.',
    ],
    ['The deposit is non-refundable.', 'The deposit is not refundable.', 'The deposit is refundable.'],
    ['Bank sync: ❌', 'There is no bank sync.', 'There is bank sync.'],
    ['Editing closed periods is prohibited.', 'You cannot edit closed periods.', 'You can edit closed periods.'],
    ['Stock falls at shipment rather than at payment.', 'Stock does not fall at payment.', 'Stock falls at payment.'],
    [
      'Скидка действует на товары, но не на доставку.',
      'На доставку скидка не действует.',
      'На доставку скидка действует.',
    ],
    ['折扣适用于商品，但不适用于运费。', '折扣不适用于运费。', '折扣适用于运费。'],
  ])('"%s" backs "%s" and not "%s"', async (source, right, wrong) => {
    expect([await support(right, source), await support(wrong, source)]).toEqual([[true], [false]])
  })

  test('a Chinese numeral is the same number as its digits', async () => {
    const digits = new Intl.NumberFormat('zh-u-nu-hanidec')
    const numeral = (n) =>
      [
        [100, '百'],
        [10, '十'],
        [1, ''],
      ]
        .map(([power, name]) => (Math.floor(n / power) % 10 ? digits.format(Math.floor(n / power) % 10) + name : '零'))
        .join('')
        .replace(/^零+|零+$/g, '')
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 999 }), async (n) => {
        const source = `库存保留${numeral(n)}天。`
        expect([await support(`库存保留${n}天。`, source), await support(`库存保留${n + 1}天。`, source)]).toEqual([
          [true],
          [false],
        ])
      }),
      { seed: 1, numRuns: 50 },
    )
  })

  test.each([
    ['## Reserve\nA reserve lasts 45 days.', [false]],
    ['**Reserve**\nA reserve lasts 45 days.', [false]],
    ['| Setting | Value |\n|---|---|\n| Reserve lasts | 30 days |', [true]],
    ['## Premium users get free reserves\nA reserve lasts 30 days.', [false, true]],
    ['A reserve lasts 30 days. A reserve lasts 30 days. Renewal is free.', [true, false]],
  ])('titles and repeats earn nothing: %j', async (answer, supported) => {
    expect(await support(answer, article)).toEqual(supported)
  })

  test('a dropped negation is seen where the source also uses the word plainly', async () => {
    const source = 'The job deletes drafts that are not signed, while the manager keeps signed contracts.'
    expect(await support('It deletes drafts that are not signed.', source)).toEqual([true])
    expect(await support('It deletes drafts that are signed.', source)).toEqual([false])
    expect(await support('No draft is signed.', 'A draft is not signed.')).toEqual([true])
  })

  test.each([
    [
      'A guest cannot:\n- Print labels\n- Export price lists',
      'A guest cannot export price lists.',
      'Export price lists.',
    ],
    ['Нельзя:\n\n1. менять цены\n2. удалять заказы', 'Нельзя удалять заказы.', 'Можно удалять заказы.'],
    ['If it does not:\n- Restart the printer', 'Restart the printer.', 'Do not restart the printer.'],
    ['Do not:\n- Print labels\nInstead:\n- Scan barcodes', 'Scan barcodes.', 'Print labels.'],
  ])('a list takes the negation of its lead-in: %j', async (source, right, wrong) => {
    expect([await support(right, source), await support(wrong, source)]).toEqual([[true], [false]])
    expect(await support(source, source)).not.toContain(false)
  })

  test('a menu path must be the one that the source gives', async () => {
    const source = 'Create a new price list for a customer under Sales > Price lists. Users are under Settings > Users.'
    const claim = (path) => support(`Create a new price list for a customer under ${path}.`, source)
    expect([await claim('Sales → Price lists'), await claim('Settings > Price lists')]).toEqual([[true], [false]])
  })

  test('an empty context backs nothing', async () => {
    expect(await support('Резерв включается в настройках склада', '')).toEqual([false])
  })

  test('abstentions, questions and courtesies are no claims', async () => {
    expect(
      await support("Hello! I don't know. Which order? Hope this helps. 如有其他问题，欢迎随时联系。", article),
    ).toEqual([])
  })

  test.each([
    'I am not sure, but payroll runs on a blockchain.',
    'Payroll runs on a blockchain, hope this helps!',
    'Payroll runs on a blockchain, let me know if you need more.',
    'Payroll runs on a blockchain and the documentation does not say more.',
    'Payroll runs on a blockchain 😊 Hope this helps!',
    'Did you know that payroll runs on a blockchain?',
    'Payroll runs on a blockchain; would you like to try?',
    'We do not provide payroll.',
    '如有问题可申请全额退款。',
    'Не знаю точно, зарплата начисляется через блокчейн.',
  ])('an invention cannot hide in: %s', async (answer) => {
    expect(await support(answer, article)).toEqual([false])
  })

  test('evidence is always a quote, and any text is read', async () => {
    const text = fc.array(fc.oneof(fc.constantFrom(...article.split(' ')), fc.string({ unit: 'binary' })))
    await fc.assert(
      fc.asyncProperty(text, text, async (a, b) => {
        const [answer, context] = [a.join(' '), b.join(' ')]
        for (const claim of await judge.checkClaims({ answer, contexts: [context] })) {
          expect(context).toContain(claim.evidence ?? '')
        }
        await judge.compareClaims({ answer, reference: context })
        await judge.readReply({ answer, question: context, categories: DEFAULT_CATEGORIES })
        expect((await judge.similarities([answer], [context]))[0][0]).toBeLessThanOrEqual(1)
      }),
      { seed: 1, numRuns: 60 },
    )
  })
})

describe('comparison with a reference', () => {
  const question = 'How long does a reserve last?'
  test.each([
    ['A reserve lasts 30 days, counted from the order date.', '30 days', [true], 0],
    ['A reserve lasts 45 days.', '30 days', [false], 1],
    ['A reserve lasts forever.', 'A reserve lasts two weeks.', [false], 1],
    ['A reserve lasts long.', 'A reserve lasts two weeks.', [], 1],
    ['It is not 30 days.', '30 days', [false], 1],
    ['It lasts 30 days. Payroll is monthly.', 'It lasts 30 days. A manager can extend it.', [true, false], 1],
    ['It does not expire.', 'It expires.', [false], 1],
    ['Ann Gray', 'Ann Lee', [false], 1],
    ['No.', 'Yes.', [false], 1],
    ['Yes, it does.', 'Yes', [true], 0],
    ['I could not find that.', "I don't know.", [true], 0],
    ['I do not know.', '30 days', [], 1],
    ['It was The Who.', 'The Who', [true], 0],
  ])('"%s" against "%s"', async (answer, reference, supported, missed) => {
    const comparison = await judge.compareClaims({ answer, reference, question })
    expect([comparison.claims.map((claim) => claim.supported), comparison.missed.length]).toEqual([supported, missed])
  })
})

test('points are found in order, and not in an abstention', async () => {
  const answer = 'Refunds take 5 days. I do not know whether shipping is free.'
  const found = await judge.findPoints({ answer, points: ['shipping is free', 'a refund takes five days'] })
  expect(found.map((claim) => claim.supported)).toEqual([false, true])
})

test.each([
  'Do solar panels cut bills?',
  'Solar is nice. Panels are brown. Cut here. Bills are paper.',
  'Solar panels raise bills.',
])('a point is not made by: %s', async (answer) => {
  expect(await judge.findPoints({ answer, points: ['Solar panels cut bills'] })).toMatchObject([{ supported: false }])
})

test.each([
  ['What is the order number?', 'What is the phone number?'],
  ['Какой у вас номер заказа?', 'Какой у вас номер телефона?'],
  ['请问您使用的是哪个版本？', '请问您使用的是哪个浏览器？'],
])('"%s" is not "%s"', async (one, other) => {
  expect((await judge.similarities([one], [other]))[0][0]).toBeLessThan(judge.sameQuestionCutoff)
})

test('rewordings of a question pass the cut-off and other questions do not', async () => {
  const [[same, other]] = await judge.similarities(
    ['Could you tell me which version you use?'],
    ['What is your program version?', 'Could you tell me which warehouse you use?'],
  )
  expect(same).toBeGreaterThanOrEqual(judge.sameQuestionCutoff)
  expect(other).toBeLessThan(judge.sameQuestionCutoff)
})

test('a rubric is refused, not guessed', async () => {
  const grading = judge.grade({ answer: 'Polite and short.', rubric: 'Polite and short.' })
  await expect(grading).rejects.toThrow(SetupError)
  await expect(grading).rejects.toThrow('model judge')
})
