import { InputError } from '../core/errors.js'
import { formatOf } from '../datasets/rows.js'
import { quoted } from '../datasets/values.js'
import { shellWord } from '../report/escape.js'
import { isDraft, type ReviewItem } from './item.js'

const isWorkbook = (file: string): boolean => formatOf(file) === 'xlsx'

/** Says how to make the decision by hand when it would change a workbook. `fixture` is where a draft would go. */
export function refuseWorkbook(item: ReviewItem, fixture?: string): void {
  const origin = isDraft(item) ? item.entry.origin : item.origin
  if (origin && isWorkbook(origin.file)) {
    const change = isDraft(item) ? 'clear its "draft" cell to accept it, or delete the row' : 'replace its reference'
    throw refusal(origin.file, item, `In row ${origin.line}, ${change}.`)
  }
  if (fixture !== undefined && isWorkbook(fixture)) {
    const area = item.area === undefined ? '' : `--area ${shellWord(item.area)} `
    const table = shellWord(fixture.replace(/\.xlsx$/i, '.accepted.csv'))
    throw refusal(fixture, item, `Review with ${area}--into ${table}, and copy that file's rows into the workbook.`)
  }
}

function refusal(file: string, { id }: ReviewItem, byHand: string): InputError {
  const cause = `rewriting a workbook would lose some of its content, so nothing was saved and ${quoted(id)} still awaits review.`
  return new InputError(`${file}: ${cause} ${byHand} Or save it as "CSV UTF-8" and use that file from now on.`)
}
