import { spawnSync } from 'node:child_process'
import type { RunnerTask, RunnerTestFile } from 'vitest'
import type { TestProject, TestSequencer, TestSpecification, Vitest } from 'vitest/node'
import { groupBy, unique } from '../core/collections.js'
import { metaOf } from '../runner/channel.js'
import type { Halt } from '../scope/halt.js'

const COMMIT_DIGITS = 12

/** Vitest splits by file. This gives every shard every eval file, and `evalCases` splits the cases. */
export function shardByCase(vitest: Vitest, holdsEvals: (project: TestProject) => boolean): void {
  const { config } = vitest
  const { passWithNoTests } = config
  // Lifts the refusal of more shards than files, which Vitest checks just before it calls `shard`.
  config.passWithNoTests = true
  const Configured = config.sequence.sequencer
  config.sequence.sequencer = class implements TestSequencer {
    readonly #configured = new Configured(vitest)

    async shard(files: TestSpecification[]): Promise<TestSpecification[]> {
      config.passWithNoTests = passWithNoTests
      const others = files.filter(({ project }) => !holdsEvals(project))
      return [...files.filter(({ project }) => holdsEvals(project)), ...(await this.#configured.shard(others))]
    }

    async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
      return this.#configured.sort(files)
    }
  }
}

/**
 * One file has the same id in every blob, and Vitest keeps only the last copy. This moves the other shards' tests
 * into that copy, so that the gate and all reporters see one whole run. Returns the copies and what is wrong with them.
 */
export function mergeShards(copies: RunnerTestFile[]): { file: RunnerTestFile; fault?: string }[] {
  return [...groupBy(copies, ({ id }) => id).values()].map((sameFile) => {
    const file = sameFile.at(-1) as RunnerTestFile
    const fault = faultIn(sameFile)
    for (const other of sameFile.slice(0, -1)) mergeTask(file, other)
    const { evalFile } = metaOf(file)
    if (evalFile) evalFile.halt = sameFile.map((copy) => metaOf(copy).evalFile?.halt).find(Boolean)
    return { file, fault }
  })
}

/** Puts a shard's halt and commit into its blob, for the merge. */
export function noteShard(files: RunnerTestFile[], halt: Halt | undefined, root: string): void {
  const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8' })
  const commit = status === 0 ? stdout.slice(0, COMMIT_DIGITS) : undefined
  for (const { evalFile } of files.map(metaOf)) if (evalFile) Object.assign(evalFile, { halt, commit })
}

function faultIn(copies: RunnerTestFile[]): string | undefined {
  const declared = copies.flatMap((copy) => metaOf(copy).evalFile ?? [])
  if (declared.length === 0) return undefined
  const shards = declared.map(({ shard }) => shard ?? { index: 1, count: 1 })
  const counts = unique(shards.map(({ count }) => count))
  const [count = 1] = counts
  if (counts.length > 1) return `the blobs come from runs of ${counts.join(' and ')} shards. Delete the old ones.`
  const commits = unique(declared.flatMap(({ commit }) => commit ?? []))
  if (commits.length > 1) return `the blobs come from commits ${commits.join(' and ')}. Run every shard on one commit.`

  const faults: string[] = []
  for (let index = 1; index <= count; index++) {
    const found = shards.filter((shard) => shard.index === index).length
    if (found !== 1) faults.push(`shard ${index}/${count} is ${found === 0 ? 'missing' : 'repeated'}`)
  }
  if (faults.length > 0) return `${faults.join(', ')}.`
  const versions = declared.map(({ areas }) =>
    JSON.stringify(
      areas.map((area) => [area.name, area.digest, area.thresholds, area.repeats, area.variants, area.judge]),
    ),
  )
  return new Set(versions).size > 1 ? 'the shards did not run the same cases, thresholds and judge.' : undefined
}

function mergeTask(into: RunnerTask, from: RunnerTask): void {
  if (into.name !== from.name) return
  const [own, other] = [into.result?.state, from.result?.state]
  if ((other === 'fail' && own !== 'fail') || (other === 'pass' && own !== 'pass' && own !== 'fail')) {
    into.mode = from.mode
    into.result = from.result
    if (into.type === 'test') into.meta = from.meta
  }
  if (into.type !== 'suite' || from.type !== 'suite') return
  for (const [index, task] of into.tasks.entries()) {
    const twin = from.tasks[index]
    if (twin) mergeTask(task, twin)
  }
}
