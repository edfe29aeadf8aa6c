import type { Draft } from '../core/case.js'
import { groupBy, sum } from '../core/collections.js'
import { clip, formatCount, plural } from '../core/text.js'
import { shellWord } from '../report/escape.js'
import { formatMoney } from '../report/numbers.js'
import type { Finding } from './passes/finding.js'
import type { Estimate } from './passes/model-passes.js'
import type { Prepared } from './prepare.js'
import type { Staff } from './staff.js'
import type { Tally } from './tally.js'

const MAX_LISTED = 10

const reasons = (tally: Tally): string =>
  [...tally].map(([reason, count]) => `${formatCount(count)} ${reason}`).join(', ')

export function describeExport(prepared: Prepared): string[] {
  const { messages, chats, skipped, columns, staff, conversations, answered } = prepared
  const skippedCount = sum(skipped.values())
  return [
    `Read ${plural(messages, 'message')} in ${plural(chats, 'chat')}.${skippedCount > 0 ? ` Skipped ${formatCount(skippedCount)}: ${reasons(skipped)}.` : ''}`,
    ...(columns ? [describeColumns(columns)] : []),
    ...describeStaff(staff),
    `Found ${plural(conversations, 'conversation')}: ${formatCount(answered.length)} to mine, ${formatCount(conversations - answered.length)} skipped as no staff answered a customer.`,
  ]
}

/** A ticket or privacy column that is not recognised changes the drafts, and nothing else would show it. */
function describeColumns(columns: NonNullable<Prepared['columns']>): string {
  const read = Object.entries(columns).flatMap(([field, header]) => (header ? `${field}=${header}` : []))
  return `Columns read (--column names another): ${read.join(', ')}.`
}

function describeStaff({ members, from }: Staff): string[] {
  const listed = members.slice(0, MAX_LISTED)
  const more = members.length > listed.length ? ` and ${formatCount(members.length - listed.length)} more` : ''
  if (members.length === 0) return ['Nobody stands out as staff. Name them with --staff.']
  if (from !== 'suggestion') {
    return [
      `Staff, by ${from === 'option' ? '--staff' : "the export's roles"}: ${listed.map(({ name }) => name).join(', ')}${more}.`,
    ]
  }
  return [
    'No --staff given. Taking as staff those who answer others:',
    ...listed.map(
      ({ name, answered, opened }) => `  ${name}: answered ${formatCount(answered)}, opened ${formatCount(opened)}`,
    ),
    ...(more ? [` ${more}`] : []),
    `  To choose them yourself: ${listed.map(({ name }) => `--staff ${shellWord(name)}`).join(' ')}`,
  ]
}

/** Shows the commonest names, so that a product taken for a person is seen before anything is paid for. */
export function describeMasking({ maskedNames }: Prepared): string {
  if (!maskedNames) return 'Personal data is NOT masked (--no-mask).'
  const commonest = [...maskedNames].sort(([, a], [, b]) => b - a).slice(0, MAX_LISTED)
  const listed = commonest.map(([word, count]) => `${word} (${formatCount(count)})`).join(', ')
  return `Personal data is masked.${listed && ` Most often as names (--keep spares a word): ${listed}.`}`
}

export function describeEstimate(
  model: string,
  { requests, cached, inputTokens, outputTokens, cost }: Estimate,
): string {
  const reused = cached > 0 ? ` ${formatCount(cached)} answered earlier will cost nothing.` : ''
  if (requests === 0) return `Estimate: 0 requests to ${model}.${reused}`
  const tokens = `about ${formatCount(inputTokens)} tokens in and ${formatCount(outputTokens)} out`
  return `Estimate: ${plural(requests, 'request')} to ${model}, ${tokens}, cost ${cost === null ? '' : 'about '}${formatMoney(cost)}.${reused}`
}

export function describeFailures(failures: Tally): string[] {
  if (failures.size === 0) return []
  return [
    `${plural(sum(failures.values()), 'request')} failed, so the drafts are incomplete. Run the command again to repeat only these.`,
    ...[...failures].slice(0, MAX_LISTED).map(([cause, count]) => `  ${count} × ${clip(cause, 300)}`),
  ]
}

export function describeDrafts(findings: Finding[], dropped: Tally, drafts: Draft[]): string[] {
  const count = (area: string): number => drafts.filter((draft) => draft.area === area).length
  const clear = drafts.filter(({ expected }) => expected.questions?.length === 0).length
  const merged = findings.length - drafts.length
  const proposed = findings
    .flatMap((finding) => (finding.area === 'clarifying' ? finding.questions : []))
    .filter(({ newCategory }) => newCategory)
  const proposals = [...groupBy(proposed, ({ category }) => category)].sort(([, a], [, b]) => b.length - a.length)
  return [
    `Mined ${plural(drafts.length, 'draft')}: ${formatCount(count('clarifying'))} clarifying (${formatCount(clear)} of them clear requests), ${formatCount(count('no-feature'))} no-feature.`,
    ...(merged > 0 ? [`Merged ${plural(merged, 'near-duplicate')}.`] : []),
    ...(dropped.size > 0 ? [`Dropped ${plural(sum(dropped.values()), 'case')}: ${reasons(dropped)}.`] : []),
    ...(proposals.length > 0
      ? ['Proposed categories. Add those that you keep to the `categories` option of evalCases:']
      : []),
    ...proposals.map(([name, uses]) => `  ${name}: ${uses[0]?.newCategory} (${plural(uses.length, 'question')})`),
  ]
}
