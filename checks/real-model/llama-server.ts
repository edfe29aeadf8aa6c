import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, openSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

const START_LIMIT_MS = 300_000
const TEMPLATE = fileURLToPath(new URL('smollm2-tools.jinja', import.meta.url))

/** Starts both servers from the folder that prepare.sh made, and returns the settings that point a suite at them. */
export async function serveModels(dir: string | undefined): Promise<Record<string, string>> {
  if (!dir || !existsSync(join(dir, 'chat.gguf'))) {
    console.error('Name the folder that checks/real-model/prepare.sh has filled.')
    process.exit(2)
  }
  const chatFlags = ['--parallel', '1', '--ctx-size', '8192', '--temp', '0', '--n-predict', '700']
  const [chatUrl, embeddingsUrl] = await Promise.all([
    startLlamaServer(dir, 'chat', [...chatFlags, '--jinja', '--chat-template-file', TEMPLATE]),
    startLlamaServer(dir, 'embeddings', ['--embeddings', '--pooling', 'mean']),
  ])
  return {
    OPENAI_BASE_URL: chatUrl,
    OPENAI_API_KEY: 'none',
    EVAL_AGENT_MODEL: 'SmolLM2-1.7B-Instruct',
    EVAL_JUDGE: 'SmolLM2-1.7B-Instruct',
    EVAL_JUDGE_TIMEOUT: '290000',
    EVAL_EMBEDDINGS: 'paraphrase-multilingual-MiniLM-L12-v2',
    EVAL_EMBEDDINGS_BASE_URL: embeddingsUrl,
    EVAL_EMBEDDINGS_API_KEY: 'none',
  }
}

/** Serves `<dir>/<name>.gguf` on loopback until this process exits, and returns its base URL. */
async function startLlamaServer(dir: string, name: string, flags: string[]): Promise<string> {
  const port = await freePort()
  const logFile = join(dir, `${name}.log`)
  const log = openSync(logFile, 'w')
  const args = ['--model', join(dir, `${name}.gguf`), '--host', '127.0.0.1', '--port', String(port), ...flags]
  const server = spawn(process.env.LLAMA_SERVER || join(dir, 'env/bin/llama-server'), args, {
    stdio: ['ignore', log, log],
  })
  server.unref()
  process.on('exit', () => server.kill())
  process.once('SIGTERM', () => process.exit(1))

  const origin = `http://127.0.0.1:${port}`
  for (const deadline = Date.now() + START_LIMIT_MS; Date.now() < deadline && server.exitCode === null; ) {
    const health = await fetch(`${origin}/health`).catch(() => undefined)
    if (health?.ok) return `${origin}/v1`
    await sleep(500)
  }
  throw new Error(`llama-server did not start. See ${logFile}.`)
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}
