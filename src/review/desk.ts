import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { CollectedSuite } from '../core/area.js'
import { groupBy, unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { isPlanOf, sameArea } from '../datasets/areas.js'
import { pathFromRoot, readDataset } from '../datasets/dataset.js'
import { DRAFTS_FILE } from '../datasets/drafts.js'
import { type Fields, looseName, quoted } from '../datasets/values.js'
import { acceptDrafts, categoryReminders, editDraft, pendingDrafts, rejectDrafts, servesOneArea } from './drafts.js'
import { acceptFlags, readFlags, rejectFlags } from './flags.js'
import { type DraftItem, type FlagItem, isDraft, isFlag, type ReviewItem } from './item.js'
import { refuseWorkbook } from './workbooks.js'

const SAFE_FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u

export interface DeskOptions {
  root: string
  reportsDir: string
  /** Files of drafts. With none: the default one, and the suite's fixtures. */
  files: string[]
  into?: string
  area?: string
  collect(): Promise<CollectedSuite>
}

/** Finds what awaits review, and saves each decision at once. */
export class ReviewDesk {
  readonly #options: DeskOptions
  #suite: Promise<CollectedSuite> | undefined

  constructor(options: DeskOptions) {
    this.#options = options
  }

  /** `suiteError`: a fixture that did not load may hold more drafts. */
  async read(): Promise<{ items: ReviewItem[]; outdated: FlagItem[]; suiteError?: string }> {
    const { root, reportsDir, area } = this.#options
    const drafts = (await this.#draftFiles()).flatMap((file) => pendingDrafts(file, root))
    const { open, outdated } = readFlags(resolve(root, reportsDir), root)
    const isWanted = (item: ReviewItem): boolean => area === undefined || sameArea(item.area ?? '', area)
    const suiteError = (await this.#suite)?.errors[0]
    return { items: [...drafts, ...open].filter(isWanted), outdated: outdated.filter(isWanted), suiteError }
  }

  /** Refuses to mix the drafts of several areas into a fixture that serves one. */
  checkInto(items: readonly ReviewItem[]): void {
    const { into, root } = this.#options
    if (into === undefined || !existsSync(resolve(root, into))) return
    const areas = groupBy(
      items.filter(isDraft).flatMap(({ area }) => area ?? []),
      looseName,
    )
    if (areas.size > 1 && servesOneArea(readDataset(into, root))) {
      const names = [...areas.values()].map(([name]) => quoted(name)).join(', ')
      throw new InputError(`${into} serves one area, and the drafts are of several (${names}). Choose one with --area.`)
    }
  }

  /** Returns the lines to show: where they went, and what is left to do. */
  async accept(items: readonly ReviewItem[]): Promise<string[]> {
    const { root } = this.#options
    const fixtures = new Map<DraftItem, string>()
    for (const draft of items.filter(isDraft)) fixtures.set(draft, await this.#fixtureFor(draft))
    for (const item of items) refuseWorkbook(item, isDraft(item) ? fixtures.get(item) : undefined)
    for (const [fixture, pairs] of groupBy(fixtures, ([, file]) => file)) {
      acceptDrafts(
        pairs.map(([draft]) => draft),
        fixture,
        root,
      )
    }
    const flags = items.filter(isFlag)
    acceptFlags(flags, root)
    const written = unique([...fixtures.values(), ...flags.flatMap(({ origin }) => origin?.file ?? [])])
    if (written.length === 0) return []
    const reminders = [...(await this.#ungated(fixtures)), ...categoryReminders([...fixtures.keys()])]
    return [`Saved in ${written.join(', ')}.`, ...reminders]
  }

  /** Accepted cases that no eval reads are in no gate, which must not come as a surprise. */
  async #ungated(fixtures: Map<DraftItem, string>): Promise<string[]> {
    if (fixtures.size === 0) return []
    const suite = await this.#collect()
    const unread = [...fixtures].filter(([, file]) => !isRead(file, suite))
    return unique(
      unread.map(([{ area }, file]) => {
        const gated = suite.plans.find((plan) => isPlanOf(plan, area ?? ''))?.dataset
        const next = gated?.file
          ? `Copy its rows into ${gated.file}${gated.rowsByArea ? '' : ', without their "area"'}.`
          : `Add describe(${quoted(area ?? 'area')}) with evalCases({ from: ${quoted(file)} }): evalbound's docs/mining.md has the eval file for mined cases.`
        return `No eval reads ${file} yet, so its cases are in no gate. ${next}`
      }),
    )
  }

  reject(items: readonly ReviewItem[]): void {
    const { root, reportsDir } = this.#options
    for (const draft of items.filter(isDraft)) refuseWorkbook(draft)
    rejectDrafts(items.filter(isDraft), root)
    rejectFlags(items.filter(isFlag), resolve(root, reportsDir))
  }

  /** `fields` are those of `editableFields`, changed. */
  edit(item: ReviewItem, fields: Fields): ReviewItem {
    refuseWorkbook(item)
    if (isDraft(item)) return editDraft(item, fields, this.#options.root)
    if (typeof fields.reference !== 'string') throw new InputError('"reference" must be text.')
    return { ...item, proposal: fields.reference }
  }

  async #draftFiles(): Promise<string[]> {
    const { files, root, into } = this.#options
    if (files.length > 0) return unique(files.map((file) => pathFromRoot(file, root)))
    const plans = into === undefined ? (await this.#collect()).plans : []
    const fixtures = plans.flatMap(({ dataset }) => (dataset.drafts && dataset.file ? [dataset.file] : []))
    return unique([...(existsSync(resolve(root, DRAFTS_FILE)) ? [DRAFTS_FILE] : []), ...fixtures])
  }

  async #fixtureFor({ id, area, file }: DraftItem): Promise<string> {
    const { into, root } = this.#options
    if (into !== undefined) return pathFromRoot(into, root)
    const suite = await this.#collect()
    const { plans, errors } = suite
    const plan = plans.find((candidate) => isPlanOf(candidate, area ?? ''))
    if (plan?.dataset.file) return plan.dataset.file
    if (!plan && isRead(file, suite)) return file

    const names = plans.map(({ name }) => name)
    const slip = didYouMean(area ?? '', names)
    // The first cases of a new area, such as the mined ones in a suite fresh from `init`.
    if (!plan && !slip && errors.length === 0 && area && SAFE_FILE_NAME.test(area)) return `fixtures/${area}.jsonl`

    let cause = `the suite has no area ${quoted(area)}.${slip}`
    if (area === undefined) cause = 'it names no area.'
    if (plan) cause = `the area ${quoted(area)} does not read its cases from a file.`
    const trouble = !plan && errors.length > 0 ? `\nThe suite did not load in full: ${errors[0]}` : ''
    throw new InputError(`No fixture for the draft ${quoted(id)}: ${cause} Name one with --into.${trouble}`)
  }

  #collect(): Promise<CollectedSuite> {
    this.#suite ??= this.#options.collect()
    return this.#suite
  }
}

/** An eval whose fixture is missing, or holds only drafts, has no plan: it fails with the fixture's name. */
function isRead(file: string, { plans, errors }: CollectedSuite): boolean {
  return plans.some(({ dataset }) => dataset.file === file) || errors.some((error) => error.includes(` ${file}: `))
}
