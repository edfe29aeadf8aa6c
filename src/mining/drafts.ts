import { type Draft, NEW_CATEGORY_TAG } from '../core/case.js'
import { groupBy, unique } from '../core/collections.js'
import { digest } from '../core/digest.js'
import { nearDuplicates } from './duplicates.js'
import type { Chat, Message } from './exports/chat.js'
import type { Masker } from './masking/masker.js'
import { type Finding, textOf } from './passes/finding.js'

export interface Labelling {
  /** The model's name. Left out for the rule-based pass. */
  model?: string
  /** The export's file name. */
  exportName: string
  mask: Masker
  /** The same for one message in every export of it, whatever its format and however it is masked. */
  keyOf(message: Message): string
}

/** One draft for each distinct request. Near-duplicates that are labelled differently stay apart, tagged. */
export function toDrafts(findings: Finding[], labelling: Labelling): Draft[] {
  const byArea = [...groupBy(findings, ({ area }) => area).values()]
  const drafts = byArea
    .flatMap((inArea) => nearDuplicates(inArea, ({ request }) => textOf(request)))
    .flatMap((alike) => {
      const byLabel = [...groupBy(alike, labelOf).values()]
      return byLabel.map((same) => toDraft(same as [Finding, ...Finding[]], byLabel.length > 1, labelling))
    })
  // One message may ask about two features, or be found in two parts of a long conversation.
  return [...groupBy(drafts, ({ id }) => id).values()].flatMap((same) =>
    same.map((draft, at) => (at === 0 ? draft : { ...draft, id: `${draft.id}-${at + 1}` })),
  )
}

const categoriesOf = (finding: Finding): string[] =>
  finding.area === 'clarifying' ? unique(finding.questions.map(({ category }) => category)) : []

const labelOf = (finding: Finding): string =>
  finding.area === 'no-feature' ? finding.verdict : categoriesOf(finding).sort().join()

function toDraft([finding, ...twins]: [Finding, ...Finding[]], conflicts: boolean, labelling: Labelling): Draft {
  const { model, exportName, mask, keyOf } = labelling
  const { area, conversation, request, response } = finding
  const key = ([first]: Message[]): string => (first ? keyOf(first) : '')
  const questions = area === 'clarifying' ? finding.questions : []
  const tags = [
    ...(conflicts ? ['conflicting-labels'] : []),
    ...(questions.some(({ newCategory }) => newCategory) ? [NEW_CATEGORY_TAG] : []),
  ]
  const duplicates = twins.filter((twin) => twin.request[0] !== request[0]).map((twin) => citation(twin, mask))
  return {
    // A model's draft must not be taken for one that the rules made of the same request.
    id: `${area}-${digest([key(request), model === undefined], 10)}`,
    area,
    draft: true,
    labelledBy: model === undefined ? 'rules' : `model: ${model}`,
    group: `conversation-${digest(key(conversation.messages), 10)}`,
    input: textOf(request),
    expected:
      area === 'no-feature'
        ? { verdict: finding.verdict, reference: textOf(response) }
        : {
            categories: categoriesOf(finding),
            questions: questions.map(({ question }) => question),
            ...(questions.length === 0 && { reference: textOf(response) }),
          },
    ...(tags.length > 0 && { tags }),
    source: { export: mask(exportName), ...citation(finding, mask), ...(duplicates.length > 0 && { duplicates }) },
  }
}

function citation({ conversation: { chat }, request, response }: Finding, mask: Masker): object {
  // Helpdesks build ids from phone numbers and addresses.
  const messages = [...request, ...response].map(({ id }) => (/^-?\d+$/.test(id) ? id : mask(id)))
  return { ...(chat.id !== undefined && { chat: chatLabel(chat, mask) }), messages }
}

const chatLabel = ({ id = '', isTicket }: Chat, mask: Masker): string => (isTicket ? mask(id) : id)
