import { writeXlsx } from 'hucre/xlsx'
import { stringify } from 'yaml'
import { evalbound, evalJob } from '../contenders/evalbound.js'
import { createProject } from '../contenders/project.js'
import { jsonl, list } from '../inputs/cases.js'
import { delimited, grid } from '../inputs/tables.js'
import { writer } from '../inputs/text.js'
import { type Feature, featurePart, VITEST_START } from './features.js'

const WRITERS: Record<string, (rows: Record<string, string>[]) => string | Promise<Uint8Array>> = {
  jsonl,
  json: (rows) => JSON.stringify(rows, null, 2),
  yaml: (rows) => stringify(rows),
  csv: (rows) => delimited(rows),
  tsv: (rows) => delimited(rows, '\t'),
  xlsx: (rows) => writeXlsx({ sheets: [{ name: 'Cases', rows: grid(rows) }] }),
}

function row(index: number): Record<string, string> {
  const { statement, question } = writer(index)
  const input = `${statement()} ${statement()} ${question()}`
  return { id: `case-${index}`, input, expected: input.toUpperCase() }
}

const features = Object.entries(WRITERS).map(
  ([extension, write]): Feature => ({
    name: extension,
    unit: 'rows',
    sizes: [15, 10_000],
    async job(cases) {
      const file = `cases.${extension}`
      const dir = createProject(evalbound.name, `${extension}-${cases}`, { [file]: await write(list(cases, row)) })
      return { ...evalJob(dir, 'instant', cases), env: { FIXTURE: file } }
    },
  }),
)

export const formats = featurePart('formats', 'Fixture formats, in a whole run', VITEST_START, features)
