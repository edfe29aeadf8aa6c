import { writeFileSync } from 'node:fs'
import type { CaseRecord } from '../core/record.js'
import { analysisCsv } from '../report/analysis-csv.js'
import { writeReports } from '../report/files.js'
import { Journal, journalFile } from '../runs/journal.js'
import { analysisFile } from '../runs/layout.js'
import { removeAbandonedRuns } from '../runs/run-dir.js'
import { type AreaJournal, promoteRun, stageRun } from '../runs/save-run.js'
import type { Summary } from '../summary/summary.js'
import type { FoundArea } from './read-tasks.js'
import type { RunFolder } from './run-folder.js'

/** Writes `reports/latest`. After a merge the records come from the blobs, since the journals stayed on the shards. */
export async function saveRun(
  folder: RunFolder,
  summary: Summary,
  areas: FoundArea[],
  isMerge: boolean,
): Promise<void> {
  const { runDir } = folder.settings
  const journals = areas
    .filter(({ results }) => results.length > 0)
    .map(({ plan, declared, file, results }): AreaJournal => {
      const path = journalFile(runDir, file.projectName ?? '', declared)
      if (isMerge) {
        const journal = new Journal(path)
        for (const record of results) journal.append(record as CaseRecord)
        journal.close()
      }
      return { file: path, renameTo: plan.name === declared.name ? undefined : plan.name }
    })
  const dir = stageRun(runDir, journals)
  const csv = analysisCsv(areas)
  if (csv) writeFileSync(analysisFile(dir), csv)
  await writeReports(dir, summary)
  promoteRun(dir, folder.reportsDir, summary.complete)
  if (summary.complete) removeAbandonedRuns(folder.reportsDir)
}
