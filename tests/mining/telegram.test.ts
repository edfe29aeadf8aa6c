import { truncateSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MAX_EXPORT_BYTES } from '../../src/mining/exports/chat.js'
import { readExport } from '../../src/mining/exports/read-export.js'
import { chatJson, entries, file, folder, htmlPages, page, SUPPORT } from './exports.js'

const messagesIn = (path) => readExport(path).chats.flatMap(({ messages }) => messages)
const comparable = (path) => messagesIn(path).map(({ sender, ...message }) => message)
const entry = (id, fields) => ({ id, type: 'message', date: '2021-03-18T15:20:37', from: 'A', from_id: 1, ...fields })
const plain = (text) => ({ type: 'plain', text })

test('JSON, gzip, the folder and any page give the same messages', () => {
  const json = chatJson(entries(SUPPORT))
  const pages = folder(htmlPages(entries(SUPPORT), 1))
  const expected = comparable(file('result.json', json))
  expect(expected).toHaveLength(SUPPORT.length)
  expect(expected[9]).toMatchObject({ id: '10', name: 'Ольга Белова', text: '不支持。', replyTo: '8' })
  const gzipped = file('result.json.gz', gzipSync(json))
  for (const path of [gzipped, folder({ 'result.json': json })(), pages(), pages('messages11.html')]) {
    expect(comparable(path)).toEqual(expected)
  }
})

test('any text survives both formats', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aя库😀<>&"\\x1\n '), minLength: 1 }).map((inner) => `[${inner}]`)
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (texts) => {
      const messages = entries(texts.map((written, at) => [at, 'A & B', written]))
      const at = folder({ 'chat.json': chatJson(messages), ...htmlPages(messages, 1000) })
      for (const path of [at('chat.json'), at()]) expect(messagesIn(path).map(({ text }) => text)).toEqual(texts)
    }),
    { seed: 6, numRuns: 25 },
  )
})

test('reads every shape of text, and counts what it cannot', () => {
  const list = {
    type: 'list',
    items: [
      { content: 'text', text: plain('один') },
      { content: 'blocks', blocks: [{ text: plain('два') }] },
    ],
  }
  const paragraph = {
    type: 'paragraph',
    text: { type: 'concat', text: [plain('Где '), { type: 'bold', text: plain('резерв') }] },
  }
  const json = chatJson([
    entry(1, { text: ['Где ', { type: 'bold', text: 'резерв' }, ', ', { type: 'mention_name', text: 'Зульфия' }] }),
    entry(2, { text: 'BELL C:\\x07' }),
    entry(3, { rich_message: { blocks: [paragraph, list] } }),
    entry(4, {
      text: 'вот',
      photo: '(File not included.)',
      from: null,
      reply_to_message_id: 1,
      reply_to_peer_id: 'channel5',
    }),
    entry(5, { text: '', file: 's.webp', media_type: 'sticker' }),
    entry(6, {}),
    { id: 7, type: 'unsupported' },
    null,
    { id: 8, type: 'service', actor: 'Тимерлан', members: ['Гузель', null] },
  ]).replace('BELL', '\\x07')
  const { chats, skipped, names } = readExport(file('result.json', json))
  expect(chats[0].messages.map(({ text }) => text)).toEqual([
    'Где резерв, Зульфия',
    '\x07 C:\\x07',
    'Где резерв\nодин\nдва',
    '[photo] вот',
  ])
  expect(chats[0].messages[3]).toMatchObject({ sender: 'user1', replyTo: undefined })
  expect(Object.fromEntries(skipped)).toEqual({
    'without text': 1,
    'of an unsupported shape': 3,
    'service messages': 1,
  })
  expect([...names]).toEqual(['Зульфия', 'Тимерлан', 'Гузель'])
})

test("reads an account's chats, but not its notes or login codes", () => {
  const chat = (type, id) => ({ type, id, name: `Chat ${id}`, messages: [entry(1, { text: type })] })
  const account = {
    personal_information: { user_id: 1 },
    chats: { list: [chat('personal_chat', 5), chat('saved_messages', 1), chat('verification_codes', 6)] },
    left_chats: { list: [chat('public_supergroup', 7)] },
  }
  const { chats, owner, skipped } = readExport(file('result.json', JSON.stringify(account)))
  expect(chats.map(({ id, messages }) => [id, messages[0].text])).toEqual([
    [undefined, 'personal_chat'],
    ['7', 'public_supergroup'],
  ])
  expect([owner, skipped.get('in saved or system chats')]).toEqual(['user1', 2])

  const { 'messages.html': html } = htmlPages(entries(SUPPORT), 1000)
  const pages = folder({
    'export_results.html': '',
    'chats/chat_01/messages.html': html,
    'chats/chat_02/messages.html': html,
  })
  expect(readExport(pages('export_results.html')).chats.map(({ id }) => id)).toEqual(['chat_01', 'chat_02'])
})

test("keeps a forum's topics apart", () => {
  const replies = [
    [3, 1],
    [4, 2],
    [5, 3],
    [6, undefined],
  ].map(([id, to]) => entry(id, { text: 'x', reply_to_message_id: to }))
  const topics = [1, 2].map((id) => ({ id, type: 'service', action: 'topic_created' }))
  const { chats } = readExport(file('result.json', chatJson([...topics, ...replies])))
  expect(chats.map(({ messages }) => messages.map(({ id }) => id))).toEqual([['3', '5'], ['4'], ['6']])
})

test('a page keeps the sender and time of a forward, and reads media and rich text', () => {
  const message = (id, inner) =>
    `<div class="message default clearfix" id="message${id}"><div class="body"><div class="pull_right date details" title="05.03.2024 12:00:00"></div>${inner}</div></div>`
  const html = page(
    message(
      1,
      `<div class="from_name">Olga <span class="details">via @bot</span></div><div class="pull_left forwarded userpic_wrap"></div>
      <div class="forwarded body"><div class="from_name">Zorblat<span class="date details" title="01.01.2020 00:00:00"> 01.01.2020</span></div><div class="text">old</div></div>`,
    ) +
      message(
        2,
        '<div class="media_wrap clearfix"><a class="photo_wrap clearfix pull_left"></a></div><div class="text">see</div>',
      ) +
      message(
        3,
        '<div class="text rich_message">\n <p>\n<strong>One</strong> two\n </p>\n<ul><li>three</li></ul></div>',
      ) +
      message(
        4,
        '<div class="media_wrap"><div class="media media_photo"><div class="title">Sticker</div></div></div>',
      ) +
      '<div class="message service" id="message5"><div class="body details">Olga invited Xavi</div></div>',
  )
  const { chats, names, skipped } = readExport(file('saved.html', html))
  const time = Date.UTC(2024, 2, 5, 12) / 1000
  expect(chats[0].messages).toMatchObject(
    ['old', '[photo] see', 'One two\nthree'].map((text) => ({ name: 'Olga', time, text })),
  )
  expect([...names]).toEqual(['Zorblat', 'Olga', 'Xavi'])
  expect(Object.fromEntries(skipped)).toEqual({ 'without text': 1, 'service messages': 1 })
})

test('refuses a broken or oversized export, naming the cause', () => {
  const { 'messages2.html': _, ...withGap } = htmlPages(entries(SUPPORT), 2)
  const huge = file('result.json', '')
  truncateSync(huge, MAX_EXPORT_BYTES + 1)
  const megabyte = gzipSync(Buffer.alloc(2 ** 20))
  const refusals = [
    [file('result.json', chatJson(entries(SUPPORT)).slice(0, 300)), /not valid JSON.*stopped before/],
    [file('result.json', Buffer.from('{"name":"\xcf\xf0"}', 'latin1')), /not valid UTF-8/],
    [file('result.json.gz', 'plain'), /cannot be unpacked/],
    [file('messages.html', '<p>Hello</p>'), /not a page of a Telegram export/],
    [folder(withGap)(), /missing between messages.html and messages3.html/],
    [folder()(), /neither result.json nor messages.html/],
    [folder()('none.json'), /no such file/],
    [huge, /over the limit of 256 MB/],
    [file('result.json.gz', Buffer.concat(Array(257).fill(megabyte))), /over the limit of 256 MB/],
  ]
  for (const [path, cause] of refusals) expect(() => readExport(path)).toThrow(cause)
})
