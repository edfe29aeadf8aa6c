// The other end of `runJob`: a job as JSON on standard input, its end as the last line of standard output.

import { json } from 'node:stream/consumers'
import { InputError, messageOf } from '../core/errors.js'
import { redact } from '../requests/secrets.js'
import { Langfuse } from './client.js'
import type { Connection } from './connection.js'
import type { JobEnd } from './jobs.js'
import type { PublishOptions } from './publish/publish.js'

const JOBS = {
  rows: async (langfuse: Langfuse, { name, version }: { name: string; version?: string }) =>
    (await import('./datasets/snapshot.js')).readDatasetRows(langfuse, name, version),
  publish: async (langfuse: Langfuse, options: PublishOptions) =>
    (await import('./publish/publish.js')).publishRun(langfuse, options),
}

export type Jobs = typeof JOBS

const job = (await json(process.stdin)) as { name: keyof Jobs; connection: Connection; input: never }
const end: JobEnd<unknown> = await JOBS[job.name](new Langfuse(job.connection), job.input).then(
  (result) => ({ result }),
  (error) => ({ error: redact(messageOf(error)), isBadInput: error instanceof InputError }),
)
// After a network fault the SDK leaves its timer running, which would hold the process for minutes.
process.stdout.write(`\n${JSON.stringify(end)}`, () => process.exit(0))
