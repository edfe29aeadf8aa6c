import { join } from 'node:path'

export const DEFAULT_REPORTS_DIR = 'reports'
/** The Vitest config that `init` writes, and that commands use when it is there. */
export const EVALS_CONFIG = 'vitest.evals.config.mts'

export const latestDir = (reportsDir: string): string => join(reportsDir, 'latest')
/** Holds the last complete run while `latest` is a filtered or halted one. */
export const lastCompleteDir = (reportsDir: string): string => join(reportsDir, 'last-complete')
/** One scratch folder for each process under way. */
export const runningDir = (reportsDir: string): string => join(reportsDir, '.running')
export const repliesDir = (reportsDir: string): string => join(reportsDir, 'replies')
export const cacheDir = (reportsDir: string): string => join(reportsDir, '.cache')
export const baselineFile = (reportsDir: string): string => join(reportsDir, 'baseline.json')

export const summaryFile = (savedRunDir: string): string => join(savedRunDir, 'summary.json')
export const casesFile = (savedRunDir: string): string => join(savedRunDir, 'cases.jsonl')
export const markdownFile = (savedRunDir: string): string => join(savedRunDir, 'summary.md')
export const htmlFile = (savedRunDir: string): string => join(savedRunDir, 'index.html')
export const analysisFile = (savedRunDir: string): string => join(savedRunDir, 'errors.csv')

/** evalbound wrote this file of a saved run, and the next run replaces it. */
export function isOwnFile(name: string): boolean {
  const written = [summaryFile, casesFile, markdownFile, htmlFile, analysisFile].map((fileIn) => fileIn(''))
  return written.includes(name) || /^langfuse-\w+\.jsonl$/.test(name)
}
