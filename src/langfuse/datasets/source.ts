import { readEnvironment } from '../../core/environment.js'
import { InputError } from '../../core/errors.js'
import { checkOptions, describeValue } from '../../core/options.js'
import type { CaseSource } from '../../datasets/load.js'
import { readConnection } from '../connection.js'
import { resultOrThrow, runJob } from '../jobs.js'
import { parseInstant } from '../time.js'
import { datasetLabel } from './label.js'
import { oncePerRun } from './once-per-run.js'

export interface LangfuseDatasetOptions {
  /** The dataset as it was at this time. Default: `EVAL_LANGFUSE_VERSION`, else as it is when the run first reads it. */
  version?: string | Date
}

const TIMEOUT_MS = 600_000
const OWNER = 'langfuseDataset()'

/** A Langfuse dataset, for the `from` of `evalCases`. */
export function langfuseDataset(name: string, options: LangfuseDatasetOptions = {}): CaseSource {
  if (typeof name !== 'string' || name.trim() === '') {
    throw new InputError(`${OWNER} takes the name of a dataset, not ${describeValue(name)}.`)
  }
  checkOptions(OWNER, options, { version: ['a time', () => true] })
  const pinned = options.version === undefined ? undefined : parseInstant(options.version, `${OWNER}: "version"`)

  const source: CaseSource = {
    name: datasetLabel(name, pinned),
    load(run) {
      const env = readEnvironment(run?.root ?? process.cwd())
      const fromEnv = env.EVAL_LANGFUSE_VERSION?.trim()
      const version = pinned ?? (fromEnv ? parseInstant(fromEnv, 'EVAL_LANGFUSE_VERSION') : undefined)
      const connection = readConnection(env)
      source.name = datasetLabel(name, version)
      const end = oncePerRun(run?.runDir, [connection, name, version], 2 * TIMEOUT_MS, () =>
        runJob('rows', connection, { name, version }, TIMEOUT_MS),
      )
      return resultOrThrow(end)
    },
  }
  return source
}
