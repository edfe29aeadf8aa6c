import { InputError, SetupError } from '../core/errors.js'
import { runScript } from '../core/run-script.js'
import { clip } from '../core/text.js'
import { redact } from '../requests/secrets.js'
import { type Connection, hideKeys } from './connection.js'
import type { Jobs } from './job-process.js'

export type JobEnd<Result> = { result: Result } | { error: string; isBadInput?: boolean }

type JobInput<Name extends keyof Jobs> = Parameters<Jobs[Name]>[1]
export type JobResult<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>

/** Does the job in a process of its own, so that Vitest never loads the SDK and no fault of it reaches the gate. */
export function runJob<Name extends keyof Jobs>(
  name: Name,
  connection: Connection,
  input: JobInput<Name>,
  timeoutMs?: number,
): JobEnd<JobResult<Name>> {
  hideKeys(connection)
  const { status, signal, stdout, stderr } = runScript(
    'langfuse',
    JSON.stringify({ name, connection, input }),
    timeoutMs,
  )
  // With LANGFUSE_LOG_LEVEL set, the SDK's log comes first.
  if (status === 0) return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')))
  const cause = signal ? `it was ended by ${signal}` : clip(redact(stderr ?? ''), 1000)
  return { error: `The exchange with Langfuse at ${connection.baseUrl} did not finish: ${cause}` }
}

export function resultOrThrow<Result>(end: JobEnd<Result>): Result {
  if ('result' in end) return end.result
  throw end.isBadInput ? new InputError(end.error) : new SetupError(end.error)
}
