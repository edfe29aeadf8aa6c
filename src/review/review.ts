import { InputError } from '../core/errors.js'
import { didYouMean, plural } from '../core/text.js'
import { quoted } from '../datasets/values.js'
import { terminalLines } from '../report/escape.js'
import { type DeskOptions, ReviewDesk } from './desk.js'
import { withAssignments } from './editor.js'
import { outdatedError } from './flags.js'
import { type FlagItem, isDraft, type ReviewItem } from './item.js'
import { showList } from './show.js'
import { type Decided, type Terminal, walk } from './walk.js'
import { refuseWorkbook } from './workbooks.js'

export interface ReviewOptions extends DeskOptions {
  list?: boolean
  accept?: string[]
  reject?: string[]
  /** Drafts only: taking every answer as its own reference would grade the agent against itself. */
  acceptAll?: boolean
  /** `field=value` pairs for the one item being accepted. */
  set?: string[]
}

export async function review(options: ReviewOptions, terminal: Terminal): Promise<void> {
  const desk = new ReviewDesk(options)
  const { items, outdated, suiteError } = await desk.read()
  if (suiteError)
    terminal.print(terminalLines(`The suite did not load in full, so drafts may be missing: ${suiteError}`))
  const isScripted = options.accept || options.reject || options.acceptAll || options.set
  if (!isScripted) {
    if (outdated.length > 0) {
      terminal.print(`Left out: ${plural(outdated.length, 'flag')} whose case has changed since the last run.`)
    }
    if (items.length === 0) return terminal.print(`Nothing awaits review${options.area ? ' in this area' : ''}.`)
    if (options.list) return terminal.print(showList(items))
    desk.checkInto(items)
  }
  const { accepted, rejected } = isScripted
    ? await applyDecisions(desk, options, finder(items, outdated), items, terminal)
    : await walk(desk, items, terminal)
  terminal.print(`${accepted} accepted, ${rejected} rejected, ${items.length - accepted - rejected} left.`)
}

/** Every id is looked up before anything is written. */
async function applyDecisions(
  desk: ReviewDesk,
  { accept = [], reject = [], acceptAll, set }: ReviewOptions,
  find: (id: string) => ReviewItem,
  items: readonly ReviewItem[],
  terminal: Terminal,
): Promise<Decided> {
  const rejected = new Set(reject.map(find))
  const named = accept.map(find)
  const both = named.find((item) => rejected.has(item))
  if (both) throw new InputError(`${quoted(both.id)} is both accepted and rejected.`)
  let accepted = [...new Set([...named, ...(acceptAll ? items.filter(isDraft) : [])])]
  accepted = accepted.filter((item) => !rejected.has(item))
  desk.checkInto(accepted)
  if (set) {
    if (accepted.length !== 1) throw new InputError('--set changes one item: give --accept exactly one id.')
    accepted = accepted.map((item) => desk.edit(item, withAssignments(item, set)))
  }
  for (const draft of [...rejected].filter(isDraft)) refuseWorkbook(draft)
  for (const line of await desk.accept(accepted)) terminal.print(terminalLines(line))
  desk.reject([...rejected])
  return { accepted: accepted.length, rejected: rejected.size }
}

function finder(items: readonly ReviewItem[], outdated: readonly FlagItem[]): (id: string) => ReviewItem {
  return (id) => {
    const [item, other] = items.filter((candidate) => candidate.id === id)
    if (other) throw new InputError(`More than one item has the id ${quoted(id)}. Choose with --area.`)
    if (item) return item
    const changed = outdated.find((flag) => flag.id === id)
    if (changed) throw outdatedError(changed)
    const near = didYouMean(
      id,
      items.map((candidate) => candidate.id),
    )
    throw new InputError(`Nothing with the id ${quoted(id)} awaits review.${near} See: evalbound review --list`)
  }
}
