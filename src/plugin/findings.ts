import { randomUUID } from 'node:crypto'
import type { RunnerTestFile } from 'vitest'
import type { SerializedError } from 'vitest/node'
import { unique } from '../core/collections.js'
import { InputError, messageOf } from '../core/errors.js'
import { plural } from '../core/text.js'
import { pathFromRoot } from '../datasets/dataset.js'
import { redact } from '../requests/secrets.js'
import { metaOf } from '../runner/channel.js'
import { readBaseline } from '../runs/baseline.js'
import { baselineFile } from '../runs/layout.js'
import { readHalt } from '../scope/halt.js'
import type { RunFindings } from '../summary/summarise.js'
import type { Problem } from '../summary/summary.js'
import { isCi } from './environment.js'
import { GATE_ERROR } from './fail-file.js'
import { type FoundArea, looksLikeEvalFile, readTasks } from './read-tasks.js'
import type { RunFolder } from './run-folder.js'

export interface EndedRun {
  startedAt: number
  /** The eval files that ran. In watch mode, those of earlier runs too. */
  files: RunnerTestFile[]
  /** The eval files that this run was given and did not start. */
  cancelledFiles: RunnerTestFile[]
  /** Absolute paths of all test files in the projects that carry the plugin. */
  suitePaths: string[]
  /** Absolute paths of the eval files in the projects that `--project` left out. */
  leftOutPaths: string[]
  unhandledErrors: readonly SerializedError[]
  mergeProblems: Problem[]
}

export function isEvalFile(file: RunnerTestFile): boolean {
  if (metaOf(file).evalFile) return true
  // A file that crashed on import has declared nothing, and may have held any number of areas.
  return file.result?.state === 'fail'
    ? file.tasks.length === 0
    : file.result?.state !== 'pass' && looksLikeEvalFile(file.filepath)
}

export function gatherFindings(
  ended: EndedRun,
  { settings, reportsDir }: RunFolder,
): Omit<RunFindings, 'areas'> & { areas: FoundArea[] } {
  const { baseline, fault } = tryBaseline(reportsDir)
  const knownNames = baseline?.areas.map(({ name }) => name)
  const { areas, problems, hasCrash } = readTasks(ended.files, settings.root, knownNames)
  if (fault) problems.push({ message: fault })
  const pathOf = (path: string): string => pathFromRoot(path, settings.root)
  const selected = new Set([
    ...ended.files.map(({ filepath }) => pathOf(filepath)),
    ...areas.map(({ plan }) => plan.file),
  ])
  const filteredOut = ended.suitePaths.filter((path) => !selected.has(pathOf(path)) && looksLikeEvalFile(path))
  const unstarted = ended.cancelledFiles.map(({ filepath }) => pathOf(filepath))
  if (isCi()) problems.push(...unstarted.map((file) => ({ message: `The run was cancelled before ${file}.`, file })))

  problems.unshift(...ended.mergeProblems)
  for (const { plan, lost } of areas) {
    if (lost > 0)
      problems.push({ message: `${plan.name}: ${plural(lost, 'case')} never reported a result.`, file: plan.file })
  }
  const [unhandled] = ended.unhandledErrors
  if (unhandled) problems.push({ message: `Vitest caught an unhandled error: ${redact(messageOf(unhandled.message))}` })

  return {
    runId: randomUUID(),
    startedAt: ended.startedAt,
    areas,
    problems,
    filesNotRun: unique([...unstarted, ...[...filteredOut, ...ended.leftOutPaths].map(pathOf)]),
    wasCancelled: unstarted.length > 0,
    hasCrash: hasCrash || ended.mergeProblems.length > 0,
    halt: readHalt(settings.runDir) ?? ended.files.map((file) => metaOf(file).evalFile?.halt).find(Boolean),
    isCi: isCi(),
    baseline,
  }
}

/** As after `--bail` or a key press. Vitest lists such a file with those that ran. */
export function neverStarted({ tasks, result }: RunnerTestFile): boolean {
  // The gate's own error, from an earlier run of a watch, is no sign that the file was loaded.
  return tasks.length === 0 && !result?.errors?.some(({ name }) => name !== GATE_ERROR)
}

function tryBaseline(reportsDir: string): { baseline?: RunFindings['baseline']; fault?: string } {
  try {
    return { baseline: readBaseline(baselineFile(reportsDir)) }
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message }
    throw error
  }
}
