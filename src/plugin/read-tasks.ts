import { existsSync, readFileSync } from 'node:fs'
import type { RunnerTask, RunnerTestFile } from 'vitest'
import { type AreaPlan, qualifiedName } from '../core/area.js'
import { groupBy } from '../core/collections.js'
import { messageOf } from '../core/errors.js'
import { clip, plural } from '../core/text.js'
import { pathFromRoot } from '../datasets/dataset.js'
import { redact } from '../requests/secrets.js'
import { metaOf } from '../runner/channel.js'
import type { ReportedArea } from '../summary/area.js'
import type { Problem } from '../summary/summary.js'
import { GATE_ERROR } from './fail-file.js'

export const EVAL_FILE_NAME = /\.eval\.[cm]?[jt]sx?$/
const FAILURES_NAMED = 3
const MESSAGE_LENGTH = 2000

export interface FoundArea extends ReportedArea {
  file: RunnerTestFile
  /** The plan as the worker made it, before any renaming. */
  declared: AreaPlan
  journal: string
  /** Cases that were to run and have no result: not yet or, as after a worker's death, never. */
  lost: number
}

/** A file that did not run has declared nothing, so its name and text must tell. */
export function looksLikeEvalFile(path: string): boolean {
  return EVAL_FILE_NAME.test(path) || (existsSync(path) && readFileSync(path, 'utf8').includes('evalCases'))
}

/** The areas and faults in Vitest's task trees. */
export function readTasks(
  files: RunnerTestFile[],
  root: string,
  baselineNames: string[] = [],
): { areas: FoundArea[]; problems: Problem[]; hasCrash: boolean } {
  const areas: FoundArea[] = []
  const problems: Problem[] = []
  let hasCrash = false
  for (const file of files.toSorted((a, b) =>
    `${a.filepath} ${a.projectName}` < `${b.filepath} ${b.projectName}` ? -1 : 1,
  )) {
    const path = pathFromRoot(file.filepath, root)
    const { areas: own, failed } = areasIn(file)
    areas.push(...own)
    hasCrash ||= failed.includes(file)
    problems.push(...describeFailures(failed, path).map((message) => ({ message, file: path, isVitestFailure: true })))
  }
  return { areas, problems: [...problems, ...settleNames(areas, baselineNames)], hasCrash }
}

/** The areas of one file with their results so far, and its failed tasks. */
export function areasIn(file: RunnerTestFile): { areas: FoundArea[]; failed: RunnerTask[] } {
  const { areas: plans = [], journals = [] } = metaOf(file).evalFile ?? {}
  const areas = plans.map(
    (plan, index): FoundArea => ({
      plan,
      declared: plan,
      journal: journals[index] as string,
      file,
      results: [],
      lost: 0,
    }),
  )
  return { areas, failed: gatherResults(file, new Map(areas.map((area) => [area.plan.name, area]))) }
}

function gatherResults(file: RunnerTestFile, areas: Map<string, FoundArea>): RunnerTask[] {
  const failed: RunnerTask[] = []
  const visit = (task: RunnerTask): void => {
    const state = task.result?.state
    if (state === 'fail' && firstError(task) !== undefined) failed.push(task)
    if (task.type === 'suite') {
      for (const child of task.tasks) visit(child)
      return
    }
    const { evalCase } = metaOf(task)
    const area = evalCase && areas.get(evalCase.area)
    if (!area) return
    if (evalCase.results) area.results.push(...evalCase.results)
    else if (evalCase.decidedAt !== undefined)
      area.spared = { cases: (area.spared?.cases ?? 0) + 1, decidedAt: evalCase.decidedAt }
    else if (task.mode === 'run' && state !== 'skip' && state !== 'fail') area.lost++
  }
  visit(file)
  return failed
}

function firstError(task: RunnerTask): string | undefined {
  const error = task.result?.errors?.find(({ name }) => name !== GATE_ERROR)
  return error && clip(redact(messageOf(error.message ?? error)), MESSAGE_LENGTH)
}

function describeFailures(failed: RunnerTask[], path: string): string[] {
  const named = failed.slice(0, FAILURES_NAMED).map((task) => {
    if (task === task.file) return `${path} crashed: ${firstError(task)}`
    return `${path}: "${task.name}" failed: ${firstError(task)?.split('\n', 1)[0]}`
  })
  const more = failed.length - named.length
  return more > 0 ? [...named, `${path}: ${plural(more, 'more test')} failed.`] : named
}

/** Baselines and reports know an area by its name alone, so no two may share one. */
function settleNames(areas: FoundArea[], baselineNames: string[]): Problem[] {
  const problems: Problem[] = []
  for (const [name, namesakes] of groupBy(areas, ({ plan }) => plan.name)) {
    // Under --project an area has no namesake, but it must still meet its baseline.
    const isKnownQualified = ({ file }: FoundArea): boolean =>
      baselineNames.includes(qualifiedName(file.projectName ?? '', name))
    if (namesakes.length === 1 && !namesakes.some(isKnownQualified)) continue
    const areInOwnProjects = new Set(namesakes.map(({ file }) => file.projectName)).size === namesakes.length
    for (const area of namesakes) {
      const qualified = qualifiedName(areInOwnProjects ? (area.file.projectName ?? '') : area.plan.file, name)
      area.plan = { ...area.plan, name: qualified }
    }
    const files = namesakes.map(({ plan }) => plan.file)
    if (!areInOwnProjects)
      problems.push({ message: `The area "${name}" is in ${files.join(' and ')}. Rename one.`, file: files[0] })
  }
  return problems
}
