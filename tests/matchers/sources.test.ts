import { describe, expect, test } from 'vitest'
import { findUrls, normaliseUrl } from '../../src/metrics/sources/urls.js'
import { graded, spanOf } from './support.js'

test.each([
  ['See https://a.org/x.', ['a.org/x']],
  ['[paper](https://a.org/x), (https://b.org/y) and <https://c.org>', ['a.org/x', 'b.org/y', 'c.org']],
  ['[Mercury](https://a.org/wiki/Mercury_(planet))', ['a.org/wiki/Mercury_(planet)']],
  ['https://a.org/1,https://b.org/2; **www.c.org/3**', ['a.org/1', 'b.org/2', 'c.org/3']],
  ['见https://a.org/论文，以及https://b.org的文章。', ['a.org/论文', 'b.org']],
  ['«https://a.org/%D0%A1%d0%ba%D0%BB%D0%B0%D0%B4»', ['a.org/Склад']],
  ['HTTP://WWW.A.org:80/Path/?b=2&utm_source=x&a=1#top', ['a.org/Path?a=1&b=2']],
  ['https://a.org/#/orders https://a.org/100%', ['a.org#/orders', 'a.org/100%']],
  ['[https://a.org/x](https://b.org/y)', ['b.org/y']],
  ['参见https://a.org/x和https://b.org/y👍', ['a.org/x', 'b.org/y']],
  ['https://a.org/x, also spam.io/y', ['a.org/x', 'spam.io/y']],
  ['https://archive.org/2020/https://a.org/x', ['archive.org/2020/https://a.org/x']],
  ['Node.js/Deno, me@www.a.org and https://.', []],
])('the URLs in %s', (text, urls) => {
  expect(findUrls(text).map(normaliseUrl)).toEqual(urls)
})

describe('toRetrieve', () => {
  const scores = async (received, gold) => Object.values((await graded(() => expect(received).toRetrieve(gold))).values)

  test('gives precision, recall and F1 of distinct sources, and names the difference', async () => {
    const { scores } = await graded(() => expect(['a', 'a', 'b', 'x', 'y']).toRetrieve(['a', 'b', 'c']))
    expect(scores).toMatchObject({
      retrieval_precision: { value: 0.5 },
      retrieval_recall: { value: 2 / 3 },
      retrieval_f1: {
        value: 4 / 7,
        reason: '2 of 3 expected sources retrieved; not retrieved: "c"; not expected: "x", "y"',
      },
    })
  })

  test.each([
    ['documents', [{ id: 'chunk-9', metadata: { source: 'https://www.a.org/x/' } }, { id: 7 }]],
    ['a wrapped list in a span', spanOf('search', { query: 'q', results: [{ url: 'http://a.org/x#top' }, '7'] })],
    ["a reply's contexts", { text: 'See https://other.org', contexts: ['https://a.org/x\nThe text.', '7', ''] }],
    ["a tool's message", spanOf('search', { role: 'tool', content: '[{"url":"https://a.org/x"},{"id":7}]' })],
    ['lines', 'a.org/x\n7\n'],
    ['a Markdown list of a URL and an id', '- https://a.org/x\n- 7'],
    ['fenced JSON', '```json\n["https://a.org/x", 7]\n```'],
  ])('reads %s', async (_, received) => {
    expect(await scores(received, ['https://a.org/x', 7])).toEqual([1, 1, 1])
  })

  test('finding nothing is right only when nothing was there, and an empty reply never is', async () => {
    expect(await scores([], [])).toEqual([1, 1, 1])
    expect(await scores([], ['a'])).toEqual([0, 0, 0])
    expect(await scores(['a'], [])).toEqual([0, 0, 0])
    expect(await scores('', [])).toEqual([0, 0, 0])
  })

  test('refuses sources with no name', async () => {
    await expect(scores([{ title: 'A' }], ['a'])).rejects.toThrow('an object with id, url or source')
    await expect(scores(['a'], undefined)).rejects.toThrow('spelt right')
  })
})

describe('toCiteDomains', () => {
  const share = async (received, domains) =>
    (await graded(() => expect(received).toCiteDomains(domains))).values.preferred_domains

  test.each([
    ['https://nature.com/a', 1],
    ['https://Blogs.NATURE.com./a', 1],
    ['https://signature.com/a', 0],
    ['https://nature.com.example.org/a', 0],
    ['https://nature.com@example.org/a', 0],
    ['https://example.org/?from=https://nature.com', 0],
    ['nothing cited', 0],
  ])('%s counts %d for nature.com', async (text, value) => {
    expect(await share(text, ['nature.com'])).toBe(value)
  })

  test('domains may be written as people write them, but not with a path', async () => {
    const cited = [
      'https://mit.edu/a',
      'https://nature.com/b',
      'https://xn--d1abbgf6aiiy.xn--p1ai/c',
      'https://x.gov.uk',
    ]
    expect(await share(cited, ['.edu', 'https://www.Nature.com/', 'президент.рф', '*.gov.uk'])).toBe(1)
    await expect(share(cited, ['nature.com/articles'])).rejects.toThrow('with no path')
    await expect(share(cited, ['nature.com,arxiv.org'])).rejects.toThrow('host name')
  })

  test('passes from 0.4, counts a page once, and lists every URL', async () => {
    const text = 'https://a.org/1 https://a.org/1/ https://a.org/2 https://b.org https://c.org https://d.org/?q=%60<b>'
    const { values, details } = await graded(async () => {
      await expect(text).toCiteDomains(['a.org'])
      await expect(text).toCiteDomains(['a.org'], { passAt: 0.5, metric: 'strict' })
    })
    expect(values).toEqual({
      preferred_domains: 0.4,
      preferred_domains_pass: 1,
      strict: 0.4,
      'strict.preferred_domains_pass': 0,
    })
    expect(details.preferred_domains.notes.split('\n')).toEqual([
      '2 of 5 URLs on preferred domains',
      '',
      '- `a.org/1`: preferred (`a.org`)',
      '- `a.org/2`: preferred (`a.org`)',
      '- `b.org`: not preferred',
      '- `c.org`: not preferred',
      "- `d.org?q='`: not preferred",
    ])
    await expect(text).toCiteDomains(['a.org'])
    await expect(text).not.toCiteDomains(['a.org'], { passAt: 0.5 })
  })
})

test.each([
  "['https://a.org/1','https://b.org/2']",
  '(https://a.org/1)(https://b.org/2)',
  'https://a.org/1(https://b.org/2)',
  'https://a.org/1,www.b.org/2',
])('a URL does not hide the one right after it: %s', async (text) => {
  const { values } = await graded(() => expect(text).toCiteDomains('a.org'))
  expect(values.preferred_domains).toBe(0.5)
})
