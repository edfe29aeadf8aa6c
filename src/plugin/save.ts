import { writeFileSync } from 'node:fs'
import type { CaseRecord } from '../core/record.js'
import { analysisCsv } from '../report/analysis-csv.js'
import { writeReports } from '../report/files.js'
import { Journal } from '../runs/journal.js'
import { analysisFile, repliesDir } from '../runs/layout.js'
import { pruneBefore, ReplyLog } from '../runs/reply-log.js'
import { type AreaJournal, promoteRun, stageRun } from '../runs/save-run.js'
import { hasEveryCase } from '../summary/case-scores.js'
import type { Summary } from '../summary/summary.js'
import type { FoundArea } from './read-tasks.js'
import type { RunFolder } from './run-folder.js'

/** Writes `reports/latest`. */
export function saveRun(folder: RunFolder, summary: Summary, areas: FoundArea[], isMerge: boolean): void {
  const ran = areas.filter(({ results }) => results.length > 0)
  if (isMerge) for (const area of ran) area.journal = journalFromBlobs(area, folder)
  const journals = ran.map(({ plan, declared, journal }): AreaJournal => {
    return { file: journal, renameTo: plan.name === declared.name ? undefined : plan.name }
  })
  const dir = stageRun(folder.settings.runDir, journals)
  const csv = analysisCsv(areas)
  if (csv) writeFileSync(analysisFile(dir), csv)
  writeReports(dir, summary)
  promoteRun(dir, folder.reportsDir, summary.complete)
  // A resumed run may have had fewer cases, repeats or variants than there are saved replies.
  for (const area of ran) pruneBefore(area.journal, hasEveryCase(area) && folder.settings.reuse !== 'resume')
}

/** The shards' journals stayed on their machines. */
function journalFromBlobs({ declared, file, results }: FoundArea, { reportsDir, settings, stamp }: RunFolder): string {
  const log = new ReplyLog(repliesDir(reportsDir), file.projectName ?? '', declared.file)
  const path = log.newJournal(declared.name, stamp, settings.seed)
  const journal = new Journal(path)
  for (const record of results) journal.append(record as CaseRecord)
  journal.close()
  return path
}
