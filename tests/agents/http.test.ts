import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { httpAgent } from '../../src/agents/http/agent.js'
import { CallTimer } from '../../src/scope/timer.js'
import { span } from '../../src/trace/span.js'
import { agentContext, outline, traced } from '../trace/support.js'
import { serve } from './server.js'

const PLAIN = { 'content-type': 'text/plain' }
const ask = (agent, input = 'q', context = {}) => traced(() => agent(input, agentContext(context)))
const askServer = async (answer, options = {}) => ask(httpAgent({ url: (await serve(() => answer)).url, ...options }))

describe('replies', () => {
  test('sends the case, and reads a reply as Python spells it', async () => {
    const { url, requests } = await serve(() => ({
      body: {
        answer: 'Да',
        verdict: null,
        contexts: ['a', { page_content: 'b' }],
        tool_calls: [
          { name: 'stock', args: { sku_id: null } },
          { function: { name: 'find', arguments: '{"q":"\\u044f"}' } },
          { name: 'find', arguments: '{"q":' },
        ],
        spans: [
          {
            name: 'plan',
            started_at: 5000,
            duration_ms: 30,
            children: [{ name: 'a', started_at: 5010, duration_ms: 5 }],
          },
          { name: 'write', duration_ms: 7, error: null, usage: { model: 'm', input_tokens: 3 } },
        ],
      },
    }))
    const history = [{ role: 'user', content: '你好' }]
    const { result, spans } = await traced(() =>
      span('outer', () => httpAgent({ url })('Где?', agentContext({ history }))),
    )
    expect(requests[0].body).toEqual({ input: 'Где?', history, caseId: 'case-1', repeat: 0 })
    expect(result).toEqual({
      text: 'Да',
      contexts: ['a', 'b'],
      toolCalls: [
        { name: 'stock', args: { sku_id: null } },
        { name: 'find', args: { q: 'я' } },
        { name: 'find', args: { unparsed: '{"q":' } },
      ],
    })
    expect(outline(spans)).toBe('outer(plan(a) write)')
    const [plan, write] = spans[0].children
    expect(Math.abs(plan.startedAt - Date.now())).toBeLessThan(60_000)
    expect([plan.children[0].startedAt - plan.startedAt, write.startedAt - plan.startedAt]).toEqual([10, 30])
    expect(write).toMatchObject({ kind: 'model', usage: { model: 'm', inputTokens: 3 } })
  })

  test('maps the request and the response, and takes plain text', async () => {
    const { url } = await serve(({ body, headers }) => ({ body: { data: [body.q, headers['x-turn']] } }))
    const agent = httpAgent({
      url,
      headers: async () => ({ 'x-turn': '1' }),
      request: (q) => ({ q }),
      response: ({ data }) => data.join('+'),
    })
    expect((await ask(agent)).result).toEqual({ text: 'q+1' })
    expect((await askServer({ headers: PLAIN, body: '42' })).result).toEqual({ text: '42' })
  })

  test.each([
    [{ body: { result: 'x' } }, {}, /No answer found in the reply \{"result":"x"\}.*`response`/],
    [{ body: { text: 'x', tool_calls: [{}] } }, {}, /`toolCalls.0.name` is missing/],
    [{ body: { output: { content: 'x' } } }, {}, /`output` is wrong/],
    [{ body: 'data: "a"\n\ndata: [DONE]\n\n', headers: PLAIN }, {}, /stream of events.*`response`/],
    [{ body: Buffer.from([0xc4, 0xe0]), headers: PLAIN }, {}, /not UTF-8/],
    [{ body: 'Half an ans', headers: PLAIN, isCut: true }, {}, /connection broke/],
    [{ body: { a: 1 } }, { response: (body) => body.b }, /returned nothing for \{"a":1\}/],
    [{ body: '{"text": "cut' }, {}, /not valid JSON/],
    [{ body: '<p>Sign in', headers: { 'content-type': 'text/html' } }, {}, /No answer found/],
    [{ body: { text: 'x'.repeat(200) } }, { maxReplyBytes: 100 }, /over 100 bytes.*maxReplyBytes/],
    [{ body: '['.repeat(20_000) + ']'.repeat(20_000) }, {}, /nested over 100/],
    [{ body: {} }, { response: (body) => body.a.b }, /`response` option threw/],
    [{ body: {} }, { url: undefined }, /`url` is not set/],
    [{ body: {} }, { url: 'localhost:8000' }, /must start with http/],
    [{ body: {} }, { headers: { authorization: `Bearer ${undefined}` } }, /authorization has no value/],
    [{ body: {} }, { headers: { 'x-key': 'ключ' } }, /x-key has a line break or a character/],
  ])('names the cause (%#)', async (answer, options, message) => {
    expect((await askServer(answer, options)).error.message).toMatch(message)
  })

  test('a misspelt or impossible option is refused', () => {
    expect(() => httpAgent({ url: 'http://127.0.0.1:1', header: {} })).toThrow(/Did you mean "headers"/)
    expect(() => httpAgent({ url: 'http://127.0.0.1:1', concurrency: 0 })).toThrow(/"concurrency" must be/)
    expect(() => httpAgent({ url: 'http://127.0.0.1:1', headers: new Headers() })).toThrow(/a plain object/)
  })
})

describe('failures', () => {
  test('throttling is waited out, off the clock', async () => {
    const { url } = await serve((_request, n) =>
      n === 1 ? { status: 429, headers: { 'retry-after': '0.6' } } : { body: { text: 'ok' } },
    )
    const timer = new CallTimer(500)
    expect(await timer.run(() => httpAgent({ url })('q', agentContext({ signal: timer.signal })))).toEqual({
      text: 'ok',
    })
  })

  test.each([500, 502, 503, 408, 'dropped'])('%s is never retried into a pass', async (status) => {
    const { url, requests } = await serve(({ socket }, n) => {
      if (status === 'dropped') socket.destroy()
      const spans = [{ name: 'search', duration_ms: 1, error: 'KeyError' }]
      return n === 1 && status !== 'dropped' ? { status, body: { spans } } : { body: { text: 'ok' } }
    })
    const { error, spans } = await ask(httpAgent({ url }))
    expect(requests).toHaveLength(1)
    expect(error.name).not.toBe('SetupError')
    expect(error.message).toMatch(status === 'dropped' ? 'connection broke' : `HTTP ${status}`)
    expect(outline(spans)).toBe(status === 'dropped' ? '' : 'search!')
  })

  test('an abort closes the connection and is not retried', async () => {
    const controller = new AbortController()
    let closed = null
    const { url, requests } = await serve(({ socket }) => {
      closed = once(socket, 'close')
      controller.abort(new Error('time is up'))
      return new Promise(() => {})
    })
    expect((await ask(httpAgent({ url }), 'q', { signal: controller.signal })).error.message).toBe('time is up')
    await closed
    expect(requests).toHaveLength(1)
  })

  test.each([401, 403, 404])('%i is a wrong setting only when every case gets it', async (status) => {
    const errorsOf = async (inputs) => {
      const { url } = await serve(({ body }) => (body.input === 'ok' ? sleep(60, { body: { text: 'a' } }) : { status }))
      const agent = httpAgent({ url })
      const calls = await Promise.all(inputs.map((input, n) => ask(agent, input, { caseId: `c${n}` })))
      return new Set(calls.map(({ error }) => error?.name))
    }
    const refused = Array(8).fill('no')
    expect(await errorsOf(refused)).toContain('SetupError')
    expect(await errorsOf([...refused, 'ok'])).toEqual(new Set(['HttpError', undefined]))
    expect(await errorsOf(['no'])).toEqual(new Set(['HttpError']))
  })

  test.each([
    [{ status: 401 }, /HTTP 401\. Check the credentials/],
    [{ status: 404 }, /HTTP 404\. Check the path/],
    [{ status: 400, body: { error: 'no message' } }, /no message.*`request` option/],
    [{ body: { result: 'x' } }, /No answer found.*`response` option\.$/],
    [{ body: { text: 'x', spans: [{ name: 'a' }] } }, /`spans.0.durationMs` is missing\. Mend it on the server/],
  ])('the message that stops a run names its cause: %j', async (answer, message) => {
    const agent = httpAgent({ url: (await serve(() => answer)).url })
    const [{ error }] = await Promise.all([1, 2, 3, 4, 5].map((n) => ask(agent, 'q', { caseId: `c${n}` })))
    expect(error).toMatchObject({ name: 'SetupError', message: expect.stringMatching(message) })
    expect(error.message).not.toContain('running')
  })
})

describe('credentials', () => {
  test('are masked when echoed, however escaped, and ordinary header values are not', async () => {
    const { url, requests } = await serve(({ headers, url }, n) => {
      const login = Buffer.from(headers.authorization.slice(6), 'base64')
      const text = JSON.stringify({ text: `${login} ${url} ${JSON.stringify(headers)}` })
      return { status: n === 1 ? 200 : 500, body: text.replaceAll('z', '\\u007a') }
    })
    const agent = httpAgent({
      url: `${url.replace('//', '//bot:zzpass%40word@')}/hook/zz1234567890abcdef?api_key=zzquery-key&lang=ru`,
      headers: { 'X-Api-Key': 'zzheader-key', cookie: 'a=zzcookie-one; b=zzcookie-two', 'x-tenant': 'warehouse' },
    })
    const [{ result }, { error }] = [await ask(agent), await ask(agent)]
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('bot:zzpass@word')}`)
    for (const text of [result.text, error.message]) {
      expect(text).toContain('bot:[redacted] /hook/[redacted]?api_key=[redacted]&lang=ru')
      expect(text).not.toMatch(/zz|u007a/)
      expect(text).toContain('warehouse')
    }
  })

  test('follow a redirect on the same origin only', async () => {
    const other = await serve(() => ({ body: { text: 'elsewhere' } }))
    const { url } = await serve(({ url }) => {
      const location = { '/near': '/near/', '/far': other.url }[url]
      return location ? { status: 307, headers: { location } } : { body: { text: 'here' } }
    })
    const at = (path) => ask(httpAgent({ url: url + path, headers: { 'x-api-key': 'stays-at-home' } }))
    expect((await at('/near')).result).toEqual({ text: 'here' })
    expect((await at('/far')).error.message).toContain(`redirects to ${other.url}/, which is not followed`)
    expect(other.requests).toEqual([])
  })
})
