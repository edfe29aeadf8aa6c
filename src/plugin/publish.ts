import type { Vitest } from 'vitest/node'
import { readEnvironment } from '../core/environment.js'
import { messageOf } from '../core/errors.js'
import { readConnection } from '../langfuse/connection.js'
import { resultOrThrow, runJob } from '../langfuse/jobs.js'
import { failureBlocks, publishCommand, publishedBlocks } from '../langfuse/publish/report.js'
import { ranWhole } from '../langfuse/publish/whole-areas.js'
import type { Block } from '../report/blocks.js'
import { renderTerminal } from '../report/terminal.js'
import { latestDir } from '../runs/layout.js'
import type { Summary } from '../summary/summary.js'
import { print } from './output.js'
import type { RunFolder } from './run-folder.js'

const note = (text: string): Block => ({ kind: 'line', text, tone: 'dim' })

/** Sends the saved run to Langfuse, and says how that went. It never throws: the gate has decided already. */
export function publish(vitest: Vitest, { reportsDir, settings: { root } }: RunFolder, summary: Summary): void {
  const dir = latestDir(reportsDir)
  const say = (...blocks: Block[]): void => print(vitest, renderTerminal(blocks))
  if (summary.shard) {
    say(note('Not sent to Langfuse: the merge of the shards sends the run.'))
  } else if (!summary.areas.some(ranWhole)) {
    say(note('Not sent to Langfuse: no area ran whole.'))
  } else if (vitest.config.watch) {
    say(note('Not sent to Langfuse: a watch sends a run only when you ask.'), publishCommand(dir))
  } else {
    try {
      const connection = readConnection(readEnvironment(root))
      say(note(`Sending the run to ${connection.baseUrl}…`))
      say(...publishedBlocks(resultOrThrow(runJob('publish', connection, { dir, root }))))
    } catch (error) {
      say(...failureBlocks(messageOf(error), dir))
    }
  }
}
