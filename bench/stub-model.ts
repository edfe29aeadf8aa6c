import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

export interface ChatRequest {
  model: string
  messages: { content: string }[]
  response_format?: { json_schema?: { name: string } }
  tools?: unknown[]
}

interface EmbeddingRequest {
  model: string
  input: string | string[]
  encoding_format?: string
}

export interface StubModel {
  env: Record<string, string>
  /** What it has been asked since `forget`. */
  seen: { agent: number; embeddings: number; judge: ChatRequest[] }
  forget(): void
}

const USAGE = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 }
const VECTOR = Array.from({ length: 64 }, () => 0.125)

export const promptOf = ({ messages }: ChatRequest): string => messages.map(({ content }) => content).join('\n')

/**
 * An OpenAI-compatible server on loopback with no rate limit. The model `agent` answers in capitals, and any other
 * answers with `judge`.
 */
export async function startStubModel(judge: (request: ChatRequest) => string, delayMs = 0): Promise<StubModel> {
  function complete(request: ChatRequest): object {
    const isAgent = request.model === 'agent'
    if (isAgent) stub.seen.agent++
    else stub.seen.judge.push(request)
    const message = { role: 'assistant', content: isAgent ? promptOf(request).toUpperCase() : judge(request) }
    const choices = [{ index: 0, message, finish_reason: 'stop' }]
    return { id: crypto.randomUUID(), object: 'chat.completion', created: 0, model: request.model, choices }
  }

  function embed({ model, input, encoding_format }: EmbeddingRequest): object {
    stub.seen.embeddings++
    const bytes = Buffer.from(new Float32Array(VECTOR).buffer)
    const embedding = encoding_format === 'base64' ? bytes.toString('base64') : VECTOR
    return {
      object: 'list',
      model,
      data: [input].flat().map((_, index) => ({ object: 'embedding', index, embedding })),
    }
  }

  const server = createServer(async (incoming, response) => {
    response.setHeader('content-type', 'application/json')
    try {
      const request = await json(incoming)
      const isChat = incoming.url?.endsWith('/chat/completions')
      const body = isChat ? complete(request as ChatRequest) : embed(request as EmbeddingRequest)
      await sleep(delayMs)
      response.end(JSON.stringify({ ...body, usage: USAGE }))
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }))
    }
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref())

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  const stub: StubModel = {
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'sk-loopback-0123456789' },
    seen: { agent: 0, embeddings: 0, judge: [] },
    forget: () => Object.assign(stub.seen, { agent: 0, embeddings: 0, judge: [] }),
  }
  return stub
}
