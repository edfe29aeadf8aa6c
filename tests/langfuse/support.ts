import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { Langfuse } from '../../src/langfuse/client.js'
import { startLangfuseServer } from '../support/langfuse-server.js'

/** A stand-in, the real SDK aimed at it, and a scratch folder, all gone after the test. */
export async function setUp(settings = {}) {
  const server = await startLangfuseServer(settings)
  const dir = mkdtempSync(join(tmpdir(), 'evalbound-langfuse-'))
  onTestFinished(async () => {
    await server.close()
    rmSync(dir, { recursive: true, force: true })
  })
  return { server, dir, langfuse: new Langfuse(server.connection, { backoffMs: 1 }) }
}

/** An `intercept` that answers the matching requests whose numbers, from 1, pass `when`. */
export function failing(start, when, answer) {
  let count = 0
  return ({ method, path }) => (`${method} ${path}`.startsWith(start) && when(++count) ? answer : undefined)
}
