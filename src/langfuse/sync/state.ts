import { existsSync } from 'node:fs'
import { parse } from 'node:path'
import * as v from 'valibot'
import { unique } from '../../core/collections.js'
import { InputError, messageOf } from '../../core/errors.js'
import { writeFileAtomic } from '../../core/files.js'
import { readText } from '../../datasets/text.js'
import { quoted } from '../../datasets/values.js'

/** Hashes of one case on each side, `null` where it is absent. They may differ: a table cannot keep every space. */
export type Hashes = [local: string | null, remote: string | null]

const VERSION = 1
const Hash = v.nullable(v.string())
const Dataset = v.object({ id: v.string(), name: v.string(), cases: v.array(v.tuple([v.string(), Hash, Hash])) })
const State = v.object({ version: v.literal(VERSION), datasets: v.array(Dataset) })

type SyncedDataset = v.InferOutput<typeof Dataset>

/** What each case was at its last sync. It tells whose edit a difference is, so it is committed with its fixture. */
export class SyncState {
  readonly #fixture: string
  readonly #file: string
  readonly datasets: SyncedDataset[]

  constructor(fixture: string) {
    this.#fixture = fixture
    this.#file = `${fixture}.langfuse.json`
    this.datasets = existsSync(this.#file) ? readDatasets(this.#file) : []
    // Without its fixture, the record would read as the removal of every case.
    if (!existsSync(fixture)) for (const dataset of this.datasets) dataset.cases = []
  }

  defaultDataset(): string {
    const names = unique(this.datasets.map(({ name }) => name))
    if (names.length <= 1) return names[0] ?? parse(this.#fixture).name
    throw new InputError(`${this.#fixture} is synced with ${names.map(quoted).join(' and ')}. Choose with --dataset.`)
  }

  of(datasetId: string | undefined): Map<string, Hashes> {
    const cases = this.datasets.find(({ id }) => id === datasetId)?.cases ?? []
    return new Map(cases.map(([id, ...hashes]) => [id, hashes]))
  }

  /** One line for each case, so that branches merge. */
  save(id: string, name: string, synced: Map<string, Hashes>): void {
    const saved: SyncedDataset = { id, name, cases: [...synced].map(([caseId, hashes]) => [caseId, ...hashes]) }
    const blocks = [...this.datasets.filter((other) => other.id !== id), saved].map(({ cases, ...dataset }) => {
      const lines = cases.map((line) => `  ${JSON.stringify(line)}`).sort()
      return `${JSON.stringify(dataset).slice(0, -1)},"cases":[\n${lines.join(',\n')}\n]}`
    })
    writeFileAtomic(this.#file, `{"version":${VERSION},"datasets":[\n${blocks.sort().join(',\n')}\n]}\n`)
  }
}

function readDatasets(file: string): SyncedDataset[] {
  try {
    return v.parse(State, JSON.parse(readText(file))).datasets
  } catch (error) {
    const remedy = 'Restore it, or delete it: every difference then counts as a conflict.'
    throw new InputError(`${file} is not a usable record of the last sync: ${messageOf(error)}. ${remedy}`)
  }
}
