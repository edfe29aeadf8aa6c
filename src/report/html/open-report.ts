import { existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import open from 'open'
import { InputError, messageOf } from '../../core/errors.js'
import { casesFile, htmlFile } from '../../runs/layout.js'
import { readSummary } from '../../runs/saved-run.js'
import { terminalText } from '../escape.js'
import { writeHtml } from './write.js'

/** `run` is a saved run's folder, or a file in it. The path comes first, since it is all that a server can offer. */
export async function openReport(run: string, shouldOpen: boolean): Promise<void> {
  const page = resolve(pageOf(existsSync(run) && statSync(run).isFile() ? dirname(run) : run))
  console.log(terminalText(page))
  if (!shouldOpen) return
  try {
    await open(page)
  } catch (error) {
    console.error(terminalText(`No browser could be started (${messageOf(error)}). Open the file yourself.`))
  }
}

/** A run that was kept without its page gets one again. */
function pageOf(dir: string): string {
  if (!existsSync(htmlFile(dir))) {
    const summary = readSummary(dir)
    if (!existsSync(casesFile(dir)))
      throw new InputError(`${dir} has neither index.html nor cases.jsonl to make it from.`)
    writeHtml(dir, summary)
  }
  return htmlFile(dir)
}
