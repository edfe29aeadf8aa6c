import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { InputError, messageOf } from '../core/errors.js'
import { writeFileAtomic } from '../core/files.js'
import { readText } from '../datasets/text.js'
import { type ScoreSheet, SHEET_VERSION } from '../summary/comparison/score-sheet.js'

const REMEDY = 'Restore it, or save a new one with `npx evalbound baseline`.'

/** JSON with one line for each case, so that a diff shows just the cases that moved. */
export function writeBaseline(file: string, { version, areas }: ScoreSheet): void {
  const blocks = areas.map(({ cases, ...area }) => {
    const lines = cases.map((sheetCase) => `  ${JSON.stringify(sheetCase)}`)
    return `${JSON.stringify(area).slice(0, -1)},"cases":[\n${lines.join(',\n')}\n]}`
  })
  writeFileAtomic(file, `{"version":${version},"areas":[\n${blocks.join(',\n')}\n]}\n`)
}

/** Undefined when there is no file. A damaged one is an error: skipping it would switch the regression check off. */
export function readBaseline(file: string): ScoreSheet | undefined {
  if (!existsSync(file)) return undefined
  const text = readText(file)
  let saved: { version?: unknown } | null
  try {
    saved = JSON.parse(text)
  } catch (error) {
    const cause = /^<{7} /m.test(text) ? 'it holds an unresolved merge conflict' : messageOf(error)
    throw new InputError(`${file} is not a usable baseline: ${cause}. ${REMEDY}`)
  }
  if (typeof saved?.version === 'number' && saved.version > SHEET_VERSION) {
    throw new InputError(`${file} is in format ${saved.version}, from a newer evalbound. Upgrade to read it.`)
  }
  const fault = faultIn(saved)
  if (fault) throw new InputError(`${file} is not a usable baseline: ${fault}. ${REMEDY}`)
  return saved as ScoreSheet
}

function faultIn(saved: unknown): string | undefined {
  const v = createRequire(import.meta.url)('valibot') as typeof import('valibot')
  const score = v.union(
    [v.pipe(v.number(), v.minValue(0), v.maxValue(1)), v.literal('judge_error')],
    'expected a score in 0..1 or "judge_error"',
  )
  const sheetCase = v.object({
    id: v.string(),
    fingerprint: v.string(),
    group: v.optional(v.string()),
    scores: v.record(v.string(), score),
  })
  const area = v.object({
    name: v.string(),
    repeats: v.number(),
    judges: v.array(v.string()),
    gated: v.array(v.string()),
    cases: v.array(sheetCase),
  })
  const sheet = v.object({ version: v.literal(SHEET_VERSION), areas: v.array(area) })
  const { success, output, issues } = v.safeParse(sheet, saved, { abortEarly: true })
  if (!success) return `at ${v.getDotPath(issues[0]) ?? 'the top'}, ${issues[0].message}`

  // A careless merge keeps both sides' lines.
  const repeatedArea = firstRepeat(output.areas.map(({ name }) => name))
  if (repeatedArea !== undefined) return `area "${repeatedArea}" appears twice`
  for (const { name, cases } of output.areas) {
    const repeatedId = firstRepeat(cases.map(({ id }) => id))
    if (repeatedId !== undefined) return `case "${repeatedId}" appears twice in "${name}"`
  }
  return undefined
}

function firstRepeat(names: readonly string[]): string | undefined {
  const seen = new Set<string>()
  return names.find((name) => seen.size === seen.add(name).size)
}
