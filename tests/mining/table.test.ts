import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseTime } from '../../src/mining/exports/dates.js'
import { readExport } from '../../src/mining/exports/read-export.js'
import { prepare } from '../../src/mining/prepare.js'
import { describeExport } from '../../src/mining/report.js'
import { file } from './exports.js'

const read = (content, options, name = 'messages.csv') => readExport(file(name, content), options)
const timesOf = (spellings, options) =>
  read(`date,from,text\n${spellings.map((date) => `"${date}",a,hi`).join('\n')}`, options).chats[0].messages.map(
    ({ time }) => new Date(time * 1000).toISOString().slice(0, 16),
  )

test.each([
  [
    'a.csv',
    'conversation_id,message_author_type,message_author_name,conversation_created_at,message_created_at,message_body\n7,lead,Kim,2024-01-01,2024-03-05 09:00:00,Help\n7,admin,Lee,2024-01-01,2024-03-05 09:05:00,<p>Which one?</p>',
  ],
  [
    'a.tsv',
    'conversationId\tsendTime\tsenderType\ttext\n7\t2024-03-05T09:00:00+00:00\tvisitor\tHelp\n7\t2024-03-05T12:05:00+03:00\tagent\tWhich one?',
  ],
  [
    'a.csv',
    '\uFEFFВыгрузка обращений;;;;\r\n\r\nНомер обращения;Дата;Время;Роль;Текст сообщения\r\n7;05.03.2024;09:05;Оператор;Which one?\r\n;;;;\r\n7;05.03.2024;09:00;Клиент;Help\r\n',
  ],
  ['a.csv', '会话ID,发送时间,角色,消息内容\n7,2024年3月5日 上午9:00,访客,Help\n7,2024/3/5 9:05,客服,Which one?'],
  [
    'a.csv',
    'Ticket ID,Author,inbound,Created at (UTC),Body\n7,Kim,True,Tue Mar 05 09:00:00 +0000 2024,Help\n7,Lee,False,"Mar 5, 2024 9:05 AM",Which one?',
  ],
  [
    'a.json',
    JSON.stringify(
      [
        ['Contact', 1709629200, 'Help'],
        ['User', 1709629500000, 'Which one?'],
      ].map(([type, created_at, content]) => ({
        conversation_id: 7,
        sender: { type, name: type },
        created_at,
        content,
      })),
    ),
  ],
])('reads a helpdesk table (%#)', (name, content) => {
  expect(read(content, {}, name).chats).toMatchObject([
    {
      id: '7',
      isTicket: true,
      messages: [
        { role: 'customer', text: 'Help', time: 1709629200 },
        { role: 'staff', text: 'Which one?', time: 1709629500 },
      ],
    },
  ])
})

test('counts notes, bots and empty messages, and cites a row that has no id', () => {
  const { chats, skipped } = read(
    'ticket,role,public,text\n1,agent,false,psst\n1,bot,true,Wait\n1,user,true,\n1,user,true,Help',
  )
  expect(chats[0].messages.map(({ id }) => id)).toEqual(['row 5'])
  expect(Object.fromEntries(skipped)).toEqual({ 'internal notes': 1, 'from bots': 1, 'without text': 1 })
})

test('asks about a role that it does not know, rather than take it for a customer', () => {
  const table = 'ticket,role,author,text\n1,client,Kim,Help\n1,agent,Lee,Wait\n1,Tier 2,Ola,Done'
  expect(() => read(table)).toThrow(/:4: is the role "Tier 2" staff or a customer/)
  expect(read(table, { staff: ['Ola'] }).chats[0].messages).toHaveLength(3)
})

test('turns a newest-first table round, messages of one minute included', () => {
  const { chats } = read(
    'date,from,text\n2024-03-05 09:01,a,third\n2024-03-05 09:00,b,second\n2024-03-05 09:00,a,first',
  )
  expect(chats[0].messages.map(({ text }) => text)).toEqual(['first', 'second', 'third'])
})

test('names a missing column, and takes it by option', () => {
  const table = 'When,Who,Said\n2024-03-05,Kim,Help'
  expect(() => read(table)).toThrow(/no text column among When, Who, Said.*--column text=/)
  expect(() => read(table, { columns: { text: 'Sayd' } })).toThrow(/Did you mean "Said"/)
  expect(read(table, { columns: { text: 'said', sender: 'Who', time: 'When' } }).chats[0].messages[0].name).toBe('Kim')
})

test.each([
  '5 марта 2024 г., 14:07',
  '05-Mar-24 14:07',
  '5th March 2024 at 2:07 pm',
  '05.03.24 14:07',
  '2024-03-05T09:07:00.000-0500',
  '45356.588194',
  '2024年3月5日 下午2:07',
  'Tue, 05 Mar 2024 14:07:00 GMT',
])('reads the date %s', (spelling) => expect(timesOf([spelling])).toEqual(['2024-03-05T14:07']))

test('never guesses the order of day and month', () => {
  expect(() => timesOf(['03/03/2024', '03/04/2024'])).toThrow(/:3: "03\/04\/2024" could put .* --date-order/)
  expect(timesOf(['03/04/2024'], { dateOrder: 'day-first' })).toEqual(['2024-04-03T00:00'])
  expect(timesOf(['03/04/2024 12:10 AM', '03/25/2024'])[0]).toBe('2024-03-04T00:10')
  expect(timesOf(['03/04/2024', '25/04/2024'])[0]).toBe('2024-04-03T00:00')
  expect(() => timesOf(['13/04/2024', '04/25/2024'])).toThrow(/month first, but line 2 puts the day first/)
  for (const wrong of ['30.02.2024', 'yesterday', '14:07', ''])
    expect(() => timesOf([wrong, '2024-03-05'])).toThrow(/:2: .* is not a date/)
})

test("reads back any moment as JavaScript's locales write it", () => {
  const locales = [
    ['en-US', 'month-first'],
    ['en-GB', 'day-first'],
    ['ru', 'day-first'],
    ['zh-CN', 'day-first'],
  ].flatMap(([locale, order]) =>
    ['short', 'long'].map((dateStyle) => [
      new Intl.DateTimeFormat(locale, { dateStyle, timeStyle: 'medium', timeZone: 'UTC' }),
      order,
    ]),
  )
  fc.assert(
    fc.property(fc.integer({ min: 1e9, max: 2e9 }), (time) => {
      for (const [format, order] of locales) expect(parseTime(format.format(time * 1000), order)).toBe(time)
    }),
    { seed: 6 },
  )
})

test('people who are named only in another column or on an internal note are masked', () => {
  const table = `ticket,Requester name,author,role,private,text
1,Zorblat Quux,u1,customer,false,This is Zorblat Quux. Can it print labels?
1,Zorblat Quux,Frobnia Wex,agent,true,Check the plan
1,Zorblat Quux,a1,agent,false,Ask Frobnia Wex.`
  const [{ messages }] = prepare(file('tickets.csv', table)).answered
  expect(messages.map(({ text }) => text)).toEqual(['This is [name]. Can it print labels?', 'Ask [name].'])
})

test('a reply to 1.0 is a reply to 1, as pandas saves it', () => {
  const [{ messages }] = read('id,reply_to,date,from,text\n1,,2024-03-05,a,hi\n2,1.0,2024-03-06,b,yes').chats
  expect(messages[1].replyTo).toBe(messages[0].id)
})

test.each(['Клиент', 'Ответственный', '客户名称'])('people in the column %s are masked', (header) => {
  const table = `ticket,${header},role,text\n1,Зорблат Кукс,customer,Зорблат не видит отчёт\n1,,agent,Какой?`
  expect(prepare(file('tickets.csv', table)).answered[0].messages[0].text).toBe('[name] не видит отчёт')
})

test.each([
  ['Ticket,Author,Role,Visibility,Text', 'customer,Public', 'agent,Internal'],
  ['№ обращения,Автор сообщения,Тип автора,Тип,Текст', 'Клиент,Сообщение', 'Оператор,Внутренний комментарий'],
  ['工单编号,发送人,发送方类型,是否内部,内容', '客户,否', '客服,是'],
])('an internal note is never mined: %s', (header, open, internal) => {
  const table = file('a.csv', `${header}\n7,Kim,${open},Help\n7,Lee,${internal},In debt`)
  const { chats, skipped } = readExport(table)
  expect(chats).toMatchObject([{ id: '7', messages: [{ name: 'Kim', role: 'customer' }] }])
  expect([...skipped]).toEqual([['internal notes', 1]])
  expect(describeExport(prepare(table))[1]).toContain(`conversation=${header.split(',')[0]}`)
})
