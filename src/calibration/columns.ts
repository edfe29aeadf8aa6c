import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { looseName, quoted } from '../datasets/values.js'

/** What a labelled file may call each column. Of several that it has, the first counts. */
const NAMES = {
  id: ['id'],
  group: ['group', 'группа'],
  question: ['question', 'input', 'user_input', 'request', 'query', 'statement', 'вопрос', '问题'],
  answer: ['answer', 'response', 'reply', 'reply.text', 'output', 'ответ', '回答'],
  contexts: ['contexts', 'context', 'retrieved_contexts', 'reply.contexts', 'контекст', '上下文'],
  reference: ['reference', 'references', 'expected.reference', 'ground_truth', 'ground_truths', 'эталон', '参考答案'],
  rubric: ['rubric', 'критерий'],
  scenario: ['scenario'],
  history: ['history'],
  label: ['label', 'human_label', 'метка', 'оценка', '标签'],
}

export type Role = keyof typeof NAMES
/** The file's own name for each column that it has. */
export type Columns = Partial<Record<Role, string>>

/** What each metric reads, and the label columns that name it. */
export const METRICS = {
  faithfulness: { needs: ['answer', 'contexts'], labels: ['faithful', 'supported', 'grounded'] },
  answer_correctness: { needs: ['answer', 'reference'], labels: ['correct'] },
  answer_relevancy: { needs: ['answer', 'question'], labels: ['relevant'] },
  rubric: { needs: ['answer', 'rubric'], labels: [] },
  verdict_accuracy: { needs: [], labels: ['verdict', 'вердикт'] },
} satisfies Record<string, { needs: Role[]; labels: string[] }>

export type Metric = keyof typeof METRICS
const METRIC_NAMES = Object.keys(METRICS) as Metric[]

export interface LayoutOptions {
  metric?: string
  /** The name of the label column. */
  label?: string
}

export function isKnownColumn(column: string): boolean {
  return find([column], Object.values(NAMES).flat()) !== undefined
}

/** Works out the metric and the columns. `holdsVerdicts` tells whether a column has values that only a verdict takes. */
export function layOut(
  keys: string[],
  options: LayoutOptions,
  holdsVerdicts: (column: string) => boolean,
): { metric: Metric; columns: Columns & { label: string } } {
  const refuse = (cause: string): never => {
    throw new InputError(`${cause} Its columns: ${keys.map(quoted).join(', ')}.`)
  }
  const columns: Columns = Object.fromEntries(Object.entries(NAMES).map(([role, names]) => [role, find(keys, names)]))
  const allowed = options.metric === undefined ? METRIC_NAMES : [parseMetric(options.metric)]
  const labelKeys = options.label === undefined ? keys : keys.filter((key) => find([key], [options.label ?? '']))
  if (labelKeys.length === 0) refuse(`there is no column ${quoted(options.label)}.`)

  const named = allowed.filter((metric) => find(labelKeys, METRICS[metric].labels))
  const label =
    (named[0] && find(labelKeys, METRICS[named[0]].labels)) ??
    (options.label === undefined ? columns.label : labelKeys[0]) ??
    refuse('there is no column of labels. Name it "label", or pass --label <column>.')
  const candidates = named.length > 0 ? named : allowed.length === 1 ? allowed : guess(columns, holdsVerdicts(label))
  const [metric] = candidates
  if (!metric || candidates.length > 1) {
    const cause = metric ? 'the columns fit several metrics' : 'no "contexts", "reference" or "rubric" tells the metric'
    return refuse(`${cause}. Pass --metric with one of: ${(metric ? candidates : METRIC_NAMES).join(', ')}.`)
  }
  const needs: Role[] =
    metric === 'verdict_accuracy' && !columns.answer ? ['contexts', 'question'] : METRICS[metric].needs
  for (const role of needs) if (!columns[role]) refuse(`${metric} needs a column "${role}".`)
  return { metric, columns: { ...columns, label } }
}

function guess(columns: Columns, holdsVerdicts: boolean): Metric[] {
  if (holdsVerdicts) return ['verdict_accuracy']
  const bySource = { faithfulness: columns.contexts, answer_correctness: columns.reference, rubric: columns.rubric }
  return METRIC_NAMES.filter((metric) => bySource[metric as keyof typeof bySource])
}

function parseMetric(name: string): Metric {
  const metric = METRIC_NAMES.find((known) => looseName(known) === looseName(name))
  if (metric) return metric
  throw new InputError(
    `unknown metric ${quoted(name)}.${didYouMean(name, METRIC_NAMES)} Use ${METRIC_NAMES.join(', ')}.`,
  )
}

function find(keys: string[], names: readonly string[]): string | undefined {
  return names.flatMap((name) => keys.filter((key) => looseName(key) === looseName(name)))[0]
}
