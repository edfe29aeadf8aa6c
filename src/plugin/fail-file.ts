import { existsSync, readFileSync } from 'node:fs'
import type { RunnerTestFile } from 'vitest'
import { pathFromRoot } from '../datasets/dataset.js'
import { terminalText } from '../report/escape.js'
import { formatInterval } from '../report/gate-table.js'
import { formatScore } from '../report/numbers.js'
import type { Problem, Summary } from '../summary/summary.js'
import { isCi } from './environment.js'

export const GATE_ERROR = 'EvalGateError'

/** Why the build must fail. Empty when it may pass. */
export function buildFailures(summary: Summary): Problem[] {
  const { metrics, areas, problems, halt, shard } = summary
  const unrun = areas.filter(({ state }) => state === 'partial' || state === 'not_run')
  if (halt) return [{ message: `The run was halted. ${halt.message}`, file: unrun[0]?.file }, ...problems]

  const shortfalls = metrics
    .filter(({ verdict }) => verdict === 'fail' || verdict === 'inconclusive')
    .map((metric): Problem => {
      const figures = `mean ${formatScore(metric.mean)}, interval ${formatInterval(metric)}, threshold ${metric.threshold}`
      const file = areas.find(({ name }) => name === metric.area)?.file
      return { message: `${metric.area} › ${metric.metric}: ${metric.verdict} (${figures})`, file }
    })
  const skipped = (isCi() && !shard ? unrun : []).map(({ name, casesRun, cases, file }) => ({
    message: `${name}: ${casesRun} of ${cases} cases ran. With CI set, an area must run whole.`,
    file,
  }))
  return [...shortfalls, ...problems, ...skipped]
}

/**
 * An exit code alone leaves JUnit, JSON and the watch banner saying "pass". Failing the file's task mends all three,
 * and gives a GitHub annotation. It must happen before the reporter's first `await`.
 */
export function failFiles(files: RunnerTestFile[], failures: Problem[], root: string): void {
  const paths = files.map(({ filepath }) => pathFromRoot(filepath, root))
  const unreported = failures.filter(({ isVitestFailure }) => !isVitestFailure)
  for (const [index, file] of files.entries()) {
    // The first file takes what belongs to none, or to one that a watch did not re-run.
    const own = unreported.filter(({ file = '' }) => file === paths[index] || (index === 0 && !paths.includes(file)))
    if (own.length === 0) continue
    const message = own.map((failure) => terminalText(failure.message)).join('\n')
    const frame = { file: file.filepath, line: lineToBlame(file.filepath), column: 1, method: '' }
    const error = { name: GATE_ERROR, message, stack: `${GATE_ERROR}: ${message}`, stacks: [frame] }
    const others = file.result?.errors?.filter(({ name }) => name !== GATE_ERROR) ?? []
    file.result = { ...file.result, state: 'fail', errors: [...others, error] }
    file.mode = 'run'
  }
}

function lineToBlame(path: string): number {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []
  return Math.max(1, lines.findIndex((line) => line.includes('evalCases(')) + 1)
}
