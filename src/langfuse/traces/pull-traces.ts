import { existsSync } from 'node:fs'
import { digest } from '../../core/digest.js'
import { InputError } from '../../core/errors.js'
import { asText, plural } from '../../core/text.js'
import { readDataset } from '../../datasets/dataset.js'
import { DRAFTS_FILE } from '../../datasets/drafts.js'
import { editCases } from '../../datasets/edit.js'
import type { Fields } from '../../datasets/values.js'
import { createMasker, type Masker, maskJson } from '../../mining/masking/masker.js'
import { shellWord } from '../../report/escape.js'
import { redact } from '../../requests/secrets.js'
import type { Langfuse } from '../client.js'
import { parseInstant } from '../time.js'
import { type FoundTrace, findTraces, type TraceQuery } from './find.js'
import { readTrace } from './read-trace.js'
import { parseScoreFilter } from './score-filter.js'

export interface TracesOptions extends Pick<TraceQuery, 'name' | 'environment' | 'limit'> {
  /** A time, or an age such as "7d". */
  since: string
  until?: string
  tag?: string[]
  score?: string
  area?: string
  /** The file of drafts. */
  out?: string
  /** A fixture for `recordedAgent`, in place of drafts. */
  recorded?: string
  mask?: boolean
  maskName?: string[]
}

const AGE_UNITS_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 }

/** From production traces to drafts, or to cases with recorded replies. Returns the lines to show. */
export async function pullTraces(langfuse: Langfuse, options: TracesOptions): Promise<string[]> {
  const { area, recorded, out = DRAFTS_FILE } = options
  if (!recorded && !area) throw new InputError('Name the area of the drafts with --area, or give --recorded <fixture>.')
  const file = recorded ?? out
  if (!/\.jsonl$/i.test(file)) throw new InputError(`${file}: traces are kept in a .jsonl file.`)
  const known = new Set(existsSync(file) ? readDataset(file, process.cwd()).map(({ id }) => id) : [])
  const query = toQuery(options)
  const { traces, hasMore } = await findTraces(langfuse, query)

  const texts = traces.flatMap(({ root }) => [asText(root.input), asText(root.output)])
  const personal = options.mask === false ? undefined : createMasker({ certainNames: options.maskName, texts })
  const rows = traces.map((trace) => toRow(trace, options, personal)).filter((row) => row !== undefined)
  const add = rows.filter(({ id }) => !known.has(String(id)))
  editCases(file, process.cwd(), { add })

  const unanswered = add.filter(({ reply }) => !reply).length
  const notes: [shown: unknown, line: string][] = [
    [true, `Found ${plural(traces.length, 'trace')} since ${query.since}.`],
    [hasMore, 'More traces match: raise --limit to get them.'],
    [traces.length > rows.length, `Left out ${plural(traces.length - rows.length, 'trace')} with no input.`],
    [true, personal ? 'Personal data is masked.' : 'Personal data is NOT masked (--no-mask).'],
    [true, `Added ${plural(add.length, recorded ? 'case' : 'draft')} to ${file}.`],
    [rows.length > add.length, `It had the other ${rows.length - add.length} already.`],
    [recorded && unanswered, `${plural(unanswered, 'trace')} had no output, which counts as an agent error.`],
    [recorded, `Grade them with: from: ${JSON.stringify(file)}, agent: recordedAgent(${JSON.stringify(file)})`],
    [
      !recorded && add.length,
      `They enter no gate until accepted: evalbound review${out === DRAFTS_FILE ? '' : ` ${shellWord(out)}`}`,
    ],
  ]
  return notes.filter(([shown]) => shown).map(([, line]) => line)
}

function toQuery({ since, until, tag = [], score, name, environment, limit }: TracesOptions): TraceQuery {
  const [from, to] = [parseTime(since, '--since'), until === undefined ? undefined : parseTime(until, '--until')]
  if (to !== undefined && to <= from) throw new InputError(`--until (${to}) must be later than --since (${from}).`)
  return {
    since: from,
    until: to,
    tags: tag,
    name,
    environment,
    limit,
    score: score ? parseScoreFilter(score) : undefined,
  }
}

function parseTime(text: string, flag: string): string {
  const [, count, unit = ''] = /^(\d{1,4})\s*([mhdw])$/.exec(text.trim()) ?? []
  const ageMs = Number(count) * (AGE_UNITS_MS[unit] ?? 0)
  return parseInstant(count === undefined ? text : new Date(Date.now() - ageMs), flag, 'an age such as 24h or 7d, ')
}

/** No `expected`: what production answered, perhaps badly, must not become the reference by default. */
function toRow(trace: FoundTrace, { area, recorded }: TracesOptions, personal: Masker | undefined): Fields | undefined {
  const { sessionId, tags, startTime } = trace.root
  const mask = (value: unknown): unknown => {
    const text = redact(JSON.stringify(value))
    return personal ? maskJson(JSON.parse(text), personal) : JSON.parse(text)
  }
  const exchange = readTrace(trace, mask)
  if (!exchange) return undefined
  return {
    id: `trace-${digest(trace.id, 10)}`,
    area,
    draft: recorded ? undefined : true,
    group: sessionId ? `session-${digest(sessionId, 10)}` : undefined,
    ...exchange,
    tags: tags?.length ? mask(tags) : undefined,
    // An application may build its own trace ids from phone numbers and addresses.
    source: { trace: /^[\da-f-]{32,36}$/.test(trace.id) ? trace.id : mask(trace.id), at: startTime },
  }
}
