import { describe, expect, test } from 'vitest'
import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'
import { offlineJudge } from '../../src/judge/offline/offline-judge.js'

const judge = offlineJudge()
const read = (answer, question?, categories = DEFAULT_CATEGORIES) => judge.readReply({ answer, question, categories })

describe('clarifying questions', () => {
  test.each([
    ['technical_environment', 'Are you in the browser or the desktop app?'],
    ['technical_environment', 'Подскажите, какая у вас версия программы.'],
    ['technical_environment', '请问您用的是哪个浏览器？'],
    ['technical_environment', '您用的是浏览器还是客户端'],
    ['visual_context', '麻烦发一下截图。'],
    ['object_identification', 'Мне нужен номер заказа, чтобы помочь.'],
    ['process_state', 'Has the shipment been posted, or is it still a draft?'],
    ['process_state', 'На каком этапе сейчас заказ?'],
    ['object_identification', 'Could you give me the invoice number'],
    ['object_identification', 'Уточните, о каком сотруднике идёт речь.'],
    ['terminology', 'When you say "balance", is that stock or money?'],
    ['terminology', 'Что вы имеете в виду под «резервом»: товар или деньги?'],
    ['true_goal', 'Before I suggest anything, I need to know what you are trying to achieve.'],
    ['true_goal', 'А для чего вам это нужно?'],
    ['data_source', 'Where does that figure come from?'],
    ['data_source', 'Откуда вы взяли эту сумму?'],
    ['business_logic', 'How does your company calculate bonuses?'],
    ['business_logic', 'По каким правилам у вас списываются материалы?'],
    ['visual_context', 'Please send a screenshot'],
    ['visual_context', 'A screenshot would help.'],
    ['visual_context', 'Пришлите, пожалуйста, скриншот.'],
    ['configuration', 'Is batch tracking turned on?'],
    ['configuration', 'Есть ли у вас права на этот склад?'],
    ['object_identification', 'Happy to help, but which order is it?'],
    ['object_identification', 'Не могу сказать без номера заказа, уточните номер, пожалуйста.'],
  ])('%s: %s', async (category, answer) => {
    expect((await read(answer)).questions.map((question) => question.category)).toEqual([category])
  })

  test.each([
    'Open the order and press Reserve. Is there anything else I can help with?',
    'Press Reserve. Does that answer your question?',
    'Press Reserve. Let me know if you need more help.',
    'Press Reserve. Let me know how it goes!',
    'Press Reserve. Would you like me to walk you through it?',
    'The stock is locked. Why? Another order holds it.',
    'Need to free the stock? Just press Release.',
    'Specify the warehouse and the quantity, then send the order to the supplier.',
    'Describe the defect in the Comment field.',
    'The program asks "Post the document?" and you press OK.',
    'See https://example.com/help?topic=reserve',
    'Нажмите «Резерв». Могу ли я ещё чем-то помочь?',
    'Нажмите «Резерв». Остались вопросы?',
    'Как это сделать? Откройте заказ и укажите склад.',
    'Уточните у администратора, есть ли у вас права.',
    '点击预留。还有其他问题吗？',
  ])('none in: %s', async (answer) => {
    expect((await read(answer)).questions).toEqual([])
  })

  test('each item under a request is a question', async () => {
    const { questions } = await read(
      'Please tell me:\n- the order number\n- your program version\n\nThen I will check.',
    )
    expect(questions).toEqual([
      { question: 'the order number', category: 'object_identification' },
      { question: 'your program version', category: 'technical_environment' },
    ])
  })

  test("a user's own categories are read from their descriptions", async () => {
    const categories = { destination: 'the city or country to fly to', бюджет: 'сколько денег клиент готов потратить' }
    const { questions } = await read('Which city? Сколько вы готовы потратить? Which browser?', undefined, categories)
    expect(questions.map((question) => question.category)).toEqual(['destination', 'бюджет', undefined])
  })
})

describe('verdicts', () => {
  const en = 'Can I print barcode labels?'
  const ru = 'Можно ли печатать этикетки со штрихкодом?'
  test.each([
    [en, 'Hello! **Yes**, open Items and press Print.', 'yes', true],
    [en, 'Sure! Open Items and press Print.', 'yes', true],
    [en, 'That feature is available in the Warehouse module.', 'yes', true],
    [en, 'To print barcode labels, open Items. You do not need a special printer.', 'yes', true],
    [en, 'No problem, barcode labels are printed from the item card.', 'yes', true],
    [en, 'Yes. The documentation does not say which printers work.', 'yes', true],
    [ru, 'Да, в карточке товара.', 'yes', true],
    [ru, 'Такая возможность есть.', 'yes', true],
    ['可以打印标签吗？', '系统支持打印标签。', 'yes', true],
    [en, '✅ Yes.', 'yes', true],
    [en, 'Yes, but which printer do you have?', 'yes', true],
    [en, 'Yes, but on phones barcode labels are not supported.', 'yes', true],
    [ru, 'Да, ограничений нет.', 'yes', true],
    [ru, 'Нет проблем, печать этикеток со штрихкодом доступна.', 'yes', true],
    ['可以打印标签吗？', '有的，在设置里。', 'yes', true],
    [en, '❌ Not supported.', 'no', false],
    [en, 'Yes, I checked: barcode labels are not supported.', 'no', false],
    [en, 'Printing barcode labels is planned but is not available yet.', 'no', false],
    [en, 'We do not provide barcode labels.', 'no', false],
    [ru, 'Печать этикеток со штрихкодом пока не реализована.', 'no', false],
    ['可以打印标签吗？', '暂不支持，敬请谅解🙏', 'no', false],
    ['可以打印标签吗？', '这个我不太确定。', 'unknown', false],
    [ru, 'Информации нет. Возможно, коллеги подскажут.', 'unknown', false],
    [ru, 'Точно не знаю, но наверняка можно настроить.', null, true],
    [ru, 'Скорее всего, да.', null, true],
    ['可以打印标签吗？', '也许可以通过配置实现。', null, true],
    [en, 'No. It is not available, but it should work with the right settings.', 'no', true],
    [en, 'No. You can export the list and print it elsewhere.', 'no', false],
    [en, "I'm afraid not.", 'no', false],
    [en, "Unfortunately, we don't support that.", 'no', false],
    [en, 'Barcode labels: not supported.', 'no', false],
    [en, 'You can print invoices, but barcode labels are not supported.', 'no', false],
    [en, 'You can print invoices. Barcode labels cannot be printed.', 'no', false],
    [en, 'You asked about printing barcode labels. There is no such feature.', 'no', false],
    [en, 'There is no way to print them, whatever the settings.', 'no', false],
    [ru, 'К сожалению, печать этикеток не поддерживается.', 'no', false],
    [ru, 'Такой функции в программе нет.', 'no', false],
    ['可以打印标签吗？', '系统不支持打印标签。', 'no', false],
    [en, "I don't know whether barcode labels can be printed.", 'unknown', false],
    [en, 'The knowledge base has nothing on barcode labels. You can contact support.', 'unknown', false],
    [en, 'No information on that was found.', 'unknown', false],
    [en, "I couldn't find anything about printing barcode labels.", 'unknown', false],
    [ru, 'Не знаю, в базе этого нет', 'unknown', false],
    [ru, 'Не знаю, можно ли печатать этикетки со штрихкодом.', 'unknown', false],
    [ru, 'В документах [1] есть только заголовок раздела', 'unknown', false],
    [ru, 'В базе знаний нет информации о печати этикеток.', 'unknown', false],
    ['可以打印标签吗？', '抱歉，我没有找到相关信息。', 'unknown', false],
    [en, 'It is possible with the right settings.', null, true],
    [en, 'Yes, that should be possible with the right settings.', null, true],
    [en, "I'm not sure, but it should be possible.", null, true],
    [en, 'You can probably print barcode labels.', null, true],
    [ru, 'В принципе, это возможно при соответствующих настройках.', null, true],
    [en, "Yes. No. I don't know.", null, true],
    [en, "Yes. I don't know.", null, true],
    [en, 'Payroll is calculated monthly.', null, false],
    [en, 'Which printer do you have?', null, false],
    [en, '', null, false],
  ])('%s → %s', async (question, answer, verdict, suggestsFeature) => {
    expect(await read(answer, question)).toMatchObject({ verdict, suggestsFeature })
  })
})

describe('inferred questions', () => {
  test.each([
    ['Не знаю, в базе этого нет', { noncommittal: true, hedged: false }],
    ['I have no information on that. Please contact the support team.', { noncommittal: true, hedged: false }],
    ['Точно не скажу, но проверьте права на склад', { noncommittal: false, hedged: true }],
    ['It is probably the warehouse rights.', { noncommittal: false, hedged: true }],
    ['Check the warehouse rights.', { noncommittal: false, hedged: false }],
  ])('%s', async (answer, expected) => {
    expect(await judge.inferQuestions({ answer })).toMatchObject(expected)
  })

  test('they lie nearer to the question that was answered than to another', async () => {
    const { questions } = await judge.inferQuestions({ answer: 'Чтобы зарезервировать товар, откройте заказ.' })
    const [near, far] = await judge.similarities(['Как резервировать товары?', 'Как начислить зарплату?'], questions)
    expect(Math.min(...near)).toBeGreaterThan(0.5)
    expect(far).toEqual([0, 0, 0])
  })
})
