import { relative } from 'node:path'
import type { Vitest } from 'vitest/node'
import { sum } from '../core/collections.js'
import { replyBlocks } from '../report/reply.js'
import { renderTerminal } from '../report/terminal.js'
import { readRecords } from '../runs/saved-run.js'
import type { Summary } from '../summary/summary.js'

const MACHINE_REPORTERS = ['json', 'junit', 'tap', 'tap-flat']
const DEFAULT_SLOW_MS = 300
const LONGEST_TIMER_MS = 2 ** 31 - 1

export function usesReporter({ config }: Vitest, name: string): boolean {
  return config.reporters.some((reporter) => Array.isArray(reporter) && reporter[0] === name)
}

/** Prints to stderr when stdout carries JSON, XML or TAP that a program will parse. */
export function print(vitest: Vitest, text: string): void {
  const { reporters, outputFile } = vitest.config
  const isStdoutTaken = reporters.some((reporter) => {
    if (!Array.isArray(reporter) || !MACHINE_REPORTERS.includes(reporter[0])) return false
    const [name, options] = reporter as [string, { outputFile?: string } | undefined]
    const file = options?.outputFile ?? (typeof outputFile === 'string' ? outputFile : outputFile?.[name])
    return name.startsWith('tap') || !file
  })
  if (isStdoutTaken) vitest.logger.error(text)
  else vitest.logger.log(text)
}

/** Says where the reports are. After a run of a single case, it shows that case first. */
export function printClosing(vitest: Vitest, { status, areas }: Summary, dir: string): void {
  const isOneCase = status === 'partial' && sum(areas.map(({ casesRun }) => casesRun)) === 1
  const replies = isOneCase ? [...readRecords(dir)].flatMap(replyBlocks) : []
  print(
    vitest,
    `${renderTerminal([...replies, { kind: 'line', text: `Reports: ${relative('', dir)}`, tone: 'dim' }])}\n`,
  )
}

/**
 * Vitest's default reporter lists every slow test, and every test when one file runs. A case "passes" there whatever
 * it scored, so those lines would only bury the table.
 */
export function quietCaseLines(vitest: Vitest): void {
  if (vitest.config.slowTestThreshold === DEFAULT_SLOW_MS) vitest.config.slowTestThreshold = LONGEST_TIMER_MS
  if (!usesReporter(vitest, 'default')) return
  const { reporters } = vitest as unknown as { reporters: { renderSucceed?: boolean; verbose?: boolean }[] }
  for (const reporter of reporters) if (reporter.renderSucceed && !reporter.verbose) reporter.renderSucceed = false
}
