import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll } from 'vitest'

const servers = []
afterAll(() => Promise.all(servers.map((server) => server.close())))

/** Hashed bag of words: equal texts give equal vectors, and texts that share words are close. */
export function wordVector(text) {
  const vector = new Array(64).fill(0)
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    vector[[...word].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 9973, 7) % 64]++
  }
  return vector
}

/**
 * An OpenAI-compatible server on loopback, closed after the test file.
 *
 * `chat(request)` gets the request body, plus `headers`, `text` (all messages joined) and `task` (the name of the
 * JSON schema or forced tool). It returns, or resolves to, one of:
 * - a string: the message's content;
 * - `{ json }`, `{ content }` or `{ toolCalls: [{ name, args }] }`, with optional `finishReason` and `usage`;
 * - `{ status, error?, headers? }`: a failure, where `error` is a message or OpenAI's error object;
 * - `{ body }`: this exact text with status 200;
 * - `{ drop: true }`: half a response, then a broken connection.
 *
 * `embed(text, request)` returns a vector or a failure. `slots` requests are served at once and the rest queue
 * silently, each taking `delayMs`. With `apiKey`, any other key gets a 401 that echoes it.
 */
export async function startOpenAiServer({ chat, embed = wordVector, slots = Infinity, delayMs = 0, apiKey } = {}) {
  const queue = []
  let busy = 0
  let open = 0

  const http = createServer(async (incoming, response) => {
    let received = ''
    for await (const chunk of incoming.setEncoding('utf8')) received += chunk
    const request = { ...JSON.parse(received || '{}'), headers: incoming.headers }
    const isChat = incoming.url.endsWith('/chat/completions')
    if (isChat) {
      request.text = request.messages.map(({ content }) => textOf(content)).join('\n')
      request.task = request.response_format?.json_schema?.name ?? request.tool_choice?.function?.name
    }
    ;(isChat ? server.chats : server.embeddings).push(request)
    server.peak = Math.max(server.peak, ++open)

    if (busy < slots) busy++
    else await new Promise((resolve) => queue.push(resolve))
    try {
      if (delayMs) await sleep(delayMs)
      send(response, await answer(incoming.url, request))
    } catch (error) {
      send(response, { status: 500, error: `the test's handler threw: ${error.stack}` })
    } finally {
      open--
      if (queue.length > 0) queue.shift()()
      else busy--
    }
  })

  async function answer(url, request) {
    const key = request.headers.authorization?.replace('Bearer ', '')
    if (apiKey && key !== apiKey) return { status: 401, error: `Incorrect API key provided: ${key}` }
    if (url.endsWith('/chat/completions')) return completion(request, await chat(request))
    if (!url.endsWith('/embeddings')) return { status: 404, error: `No route ${url}` }
    const texts = [request.input].flat()
    const vectors = await Promise.all(texts.map((text) => embed(text, request)))
    return vectors.find((vector) => !Array.isArray(vector)) ?? embeddingList(request, texts, vectors)
  }

  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve))
  const url = `http://127.0.0.1:${http.address().port}/v1`
  const server = {
    url,
    /** What a child process needs to use this server. */
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: apiKey ?? 'sk-loopback-0123456789' },
    /** The requests received so far. */
    chats: [],
    embeddings: [],
    /** The most requests that were open at once. */
    peak: 0,
    close: () => new Promise((resolve) => http.close(resolve).closeAllConnections()),
  }
  servers.push(server)
  return server
}

const textOf = (content) => (Array.isArray(content) ? content.map((part) => part.text).join('') : (content ?? ''))
const roughTokens = (text) => Math.ceil(text.length / 4)

function completion(request, reply) {
  if (typeof reply === 'string') return completion(request, { content: reply })
  if (reply.status || reply.drop || reply.body !== undefined) return reply
  const content = 'json' in reply ? JSON.stringify(reply.json) : (reply.content ?? null)
  const tool_calls = reply.toolCalls?.map(({ name, args = {} }, index) => ({
    index,
    id: `call_${request.messages.length}_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }))
  const message = { role: 'assistant', content, tool_calls, refusal: reply.refusal }
  const finish_reason = reply.finishReason ?? (tool_calls ? 'tool_calls' : 'stop')
  const [prompt_tokens, completion_tokens] = [roughTokens(request.text), roughTokens(JSON.stringify(message))]
  const total_tokens = prompt_tokens + completion_tokens
  const usage = 'usage' in reply ? reply.usage : { prompt_tokens, completion_tokens, total_tokens }
  const head = { id: `chatcmpl-${crypto.randomUUID()}`, created: 0, model: request.model, usage }
  if (!request.stream) {
    return {
      body: JSON.stringify({ ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }] }),
    }
  }
  const chunk = { ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta: message, finish_reason }] }
  return {
    body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
    headers: { 'content-type': 'text/event-stream' },
  }
}

function embeddingList(request, texts, vectors) {
  const encode = (vector) =>
    request.encoding_format === 'base64' ? Buffer.from(new Float32Array(vector).buffer).toString('base64') : vector
  const data = vectors.map((vector, index) => ({ object: 'embedding', index, embedding: encode(vector) }))
  const tokens = roughTokens(texts.join(''))
  const usage = { prompt_tokens: tokens, total_tokens: tokens }
  return { body: JSON.stringify({ object: 'list', model: request.model, data, usage }) }
}

function send(response, { status = 200, error = 'failed', headers, body, drop }) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  if (drop) response.write('{"choices":[{"mess', () => response.destroy())
  else response.end(body ?? JSON.stringify({ error: typeof error === 'string' ? { message: error } : error }))
}
