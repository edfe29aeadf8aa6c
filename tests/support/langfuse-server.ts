import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

const KEYS = { publicKey: 'pk-lf-stand-in-1234', secretKey: 'sk-lf-stand-in-5678' }
const AUTHORIZATION = `Basic ${Buffer.from(`${KEYS.publicKey}:${KEYS.secretKey}`).toString('base64')}`

const reply = (status, message) => ({ status, body: { message } })

/**
 * A stand-in for Langfuse server 4 on loopback, written from its documentation. It keeps state.
 *
 * `intercept(request)` may return `{ status, body?, headers? }` or `{ drop: true }` to stand in for the answer, and
 * with `stored: true` the request takes effect all the same.
 */
export async function startLangfuseServer(settings = {}) {
  const server = {
    /** How far its clock is ahead. */
    skewMs: 0,
    maxBytes: 5_000_000,
    /** How long a span takes to show in the API. */
    lagMs: 0,
    keepsVersions: true,
    maxScoreList: Number.POSITIVE_INFINITY,
    rejectScore: (_score) => undefined,
    intercept: (_request) => undefined,
    ...settings,
    requests: [],
    datasets: new Map(),
    /** Every version of every item, oldest first. */
    versions: [],
    /** Spans are immutable: one that is sent twice is here twice. */
    observations: [],
    /** By id and timestamp. */
    scores: new Map(),
  }
  let lastTime = 0
  const now = () => {
    lastTime = Math.max(lastTime + 0.001, Date.now() + server.skewMs)
    return new Date(lastTime).toISOString()
  }
  const latest = new Map()

  const createDataset = (name) => {
    if (!server.datasets.has(name)) server.datasets.set(name, { id: `dataset-${server.datasets.size + 1}`, name })
    return server.datasets.get(name)
  }

  const upsertItem = ({ datasetName, id = `item-${latest.size + 1}`, status, ...fields }) => {
    const dataset = server.datasets.get(datasetName)
    if (!dataset) return reply(404, 'Dataset not found')
    if (id.length > 255) return reply(400, 'The id is too long')
    const version = now()
    const blank = { input: null, expectedOutput: null, metadata: null, status: 'ACTIVE', createdAt: version }
    const old = latest.get(id) ?? { id, datasetId: dataset.id, datasetName, ...blank }
    if (old.datasetId !== dataset.id) return reply(409, `The item ${id} belongs to another dataset`)
    const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)
    const changes = Object.fromEntries(given.map(([field, value]) => [field, asStored(value)]))
    const item = { ...old, ...changes, status: status ?? old.status, updatedAt: version, version }
    latest.set(id, item)
    server.versions.push(item)
    return { body: item }
  }

  const itemsOf = (datasetName, version) => {
    const current = new Map()
    for (const item of server.versions) {
      if (item.datasetName !== datasetName || (version && item.version > version)) continue
      current.delete(item.id)
      current.set(item.id, item)
    }
    return [...current.values()].filter(({ status }) => status === 'ACTIVE').reverse()
  }

  const listItems = ({ datasetName, version, page = 1, limit = 50 }) => {
    if (!server.datasets.has(datasetName)) return reply(404, 'Dataset not found')
    if (limit > 100) return reply(400, 'The limit is at most 100')
    const items = itemsOf(datasetName, server.keepsVersions && version && new Date(version).toISOString())
    const meta = { page: +page, limit: +limit, totalItems: items.length, totalPages: Math.ceil(items.length / limit) }
    return { body: { data: items.slice((page - 1) * limit, page * limit), meta } }
  }

  const exportTraces = ({ resourceSpans }, headers) => {
    const lagMs = headers['x-langfuse-ingestion-version'] === '4' ? server.lagMs : 600_000
    const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans).flatMap((scope) => scope.spans)
    if (!spans.every(({ traceId, spanId }) => /^[\da-f]{32} [\da-f]{16}$/.test(`${traceId} ${spanId}`))) {
      return reply(400, 'Ids must be hexadecimal')
    }
    for (const span of spans) server.observations.push({ ...toObservation(span), showsAt: Date.now() + lagMs })
    return { body: {} }
  }

  const createScores = (body) => {
    const isList = Array.isArray(body)
    if (isList && body.length > server.maxScoreList) return reply(400, 'Invalid request data')
    const errors = [body].flat().flatMap((score) => {
      const subjects = [score.traceId, score.sessionId, score.datasetRunId].filter(Boolean)
      const message = subjects.length === 1 ? server.rejectScore(score) : 'A score has one subject'
      if (message) return { message }
      const timestamp = score.timestamp ?? now()
      server.scores.set(`${score.id} ${timestamp}`, { ...score, timestamp })
      return []
    })
    if (!isList) return errors[0] ? reply(400, errors[0].message) : { body: { id: body.id } }
    if (errors.length === 0) return { status: 202, body: { message: 'Accepted' } }
    return { status: 207, body: { accepted: body.length - errors.length, rejected: errors.length, errors } }
  }

  const listObservations = ({ filter = '[]', fields = 'basic', ...paging }) => {
    const conditions = JSON.parse(filter)
    const groups = ['core', ...fields.split(',')].flatMap((group) => FIELD_GROUPS[group])
    const rows = server.observations
      .filter((row) => (row.showsAt ?? 0) <= Date.now() && conditions.every((condition) => meets(row, condition)))
      .sort((a, b) => b.startTime.localeCompare(a.startTime))
    return cursorPage(rows, paging, 1000, (row) =>
      Object.fromEntries(groups.map((field) => [field, row[field] ?? null])),
    )
  }

  const listScores = ({ name, dataType, value, valueMin, valueMax, fromTimestamp, fields = '', ...paging }) => {
    if ((valueMin ?? valueMax) !== undefined && dataType !== 'NUMERIC') return reply(400, 'Bounds need NUMERIC')
    const rows = [...server.scores.values()]
      .map((score) => ({ ...score, value: score.dataType === 'BOOLEAN' ? score.value === 1 : score.value }))
      .filter((score) => score.name === name && score.dataType === dataType && !(score.timestamp < fromTimestamp))
      .filter((score) => !(score.value < valueMin || score.value > valueMax))
      .filter((score) => value === undefined || value.split(',').includes(String(score.value)))
    return cursorPage(rows, paging, 100, ({ traceId, observationId, ...score }) => {
      const subject = observationId
        ? { kind: 'observation', id: observationId, traceId }
        : { kind: 'trace', id: traceId }
      return fields.includes('subject') ? { ...score, subject } : score
    })
  }

  const route = ({ method, path, query, headers, body, bytes }) => {
    if (headers.authorization !== AUTHORIZATION) return reply(401, `Invalid credentials: ${headers.authorization}`)
    if (bytes > server.maxBytes) return reply(413, 'Payload too large')
    const [, datasetName] = /^\/v2\/datasets\/([^/]+)$/.exec(path) ?? []
    if (datasetName) {
      const dataset = server.datasets.get(decodeURIComponent(datasetName))
      return dataset ? { body: dataset } : reply(404, 'Dataset not found')
    }
    const [, itemId] = /^\/dataset-items\/([^/]+)$/.exec(path) ?? []
    if (itemId) {
      const item = latest.get(decodeURIComponent(itemId))
      return item ? { body: item } : reply(404, 'Dataset item not found')
    }
    const routes = {
      'GET /projects': () => ({ body: { data: [{ id: 'project-1', name: 'Support' }] } }),
      'POST /v2/datasets': () => ({ body: createDataset(body.name) }),
      'GET /dataset-items': () => listItems(query),
      'POST /dataset-items': () => upsertItem(body),
      'POST /otel/v1/traces': () => exportTraces(body, headers),
      'POST /scores': () => createScores(body),
      'GET /v2/observations': () => listObservations(query),
      'GET /v3/scores': () => listScores(query),
    }
    return routes[`${method} ${path}`]?.() ?? reply(404, 'Not found')
  }

  const http = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, 'http://127.0.0.1')
    const raw = await text(incoming)
    const request = {
      method: incoming.method,
      path: url.pathname.replace(/^\/api\/public/, ''),
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      body: raw ? JSON.parse(raw) : undefined,
      bytes: Buffer.byteLength(raw),
    }
    server.requests.push(request)
    const forced = server.intercept(request)
    const routed = !forced || forced.stored ? route(request) : undefined
    const { status = 200, headers, body = { message: 'Forced' }, drop } = forced ?? routed
    if (drop) return response.destroy()
    response.writeHead(status, { 'content-type': 'application/json', date: new Date(now()).toUTCString(), ...headers })
    response.end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve))
  const baseUrl = `http://127.0.0.1:${http.address().port}`

  return Object.assign(server, {
    connection: { baseUrl, ...KEYS },
    env: { LANGFUSE_BASE_URL: baseUrl, LANGFUSE_PUBLIC_KEY: KEYS.publicKey, LANGFUSE_SECRET_KEY: KEYS.secretKey },
    /** Adds or edits an item as a person would in the UI. */
    putItem(datasetName, item) {
      createDataset(datasetName)
      return upsertItem({ datasetName, ...item }).body
    },
    /** The active items. */
    items: (datasetName) => itemsOf(datasetName),
    /** Adds a production trace: its root, and any steps under it. */
    putTrace(traceId, { steps = [], ...root }) {
      const common = { traceId, startTime: now(), environment: 'production', tags: [], type: 'SPAN', ...root }
      for (const [index, { input, output, ...row }] of [root, ...steps].entries()) {
        const io = { input: asIo(input), output: asIo(output) }
        server.observations.push({
          ...common,
          id: `${traceId}-${index}`,
          isRootObservation: index === 0,
          ...row,
          ...io,
        })
      }
    },
    putScore: (score) => createScores({ id: `score-${server.scores.size}`, dataType: 'NUMERIC', ...score }),
    /** The requests whose method and path begin like this. */
    sent: (start) => server.requests.filter(({ method, path }) => `${method} ${path}`.startsWith(start)),
    close() {
      http.closeAllConnections()
      return new Promise((resolve) => http.close(resolve))
    },
  })
}

const FIELD_GROUPS = {
  core: ['id', 'traceId', 'startTime', 'endTime', 'parentObservationId', 'type'],
  basic: ['name', 'level', 'statusMessage', 'environment', 'sessionId', 'isRootObservation'],
  io: ['input', 'output'],
  trace_context: ['tags', 'traceName'],
}

const OPERATORS = {
  '=': (actual, value) => actual === value,
  '>=': (actual, value) => actual >= value,
  '<': (actual, value) => actual < value,
  'does not contain': (actual, value) => !actual.includes(value),
  'any of': (actual, values) => values.includes(actual),
  'none of': (actual, values) => !values.includes(actual),
  'all of': (actual, values) => values.every((value) => actual?.includes(value)),
}

function meets(row, { column, key, operator, value }) {
  const actual = row[column === 'traceTags' ? 'tags' : column]
  return OPERATORS[operator](key === undefined ? actual : actual?.[key], value)
}

function cursorPage(rows, { cursor = '', limit = 50 }, maxLimit, show) {
  if (limit > maxLimit) return reply(400, `The limit is at most ${maxLimit}`)
  const start = Number(atob(cursor))
  const end = start + Number(limit)
  return { body: { data: rows.slice(start, end).map(show), meta: end < rows.length ? { cursor: btoa(`${end}`) } : {} } }
}

const asIo = (value) => (value === undefined || typeof value === 'string' ? value : JSON.stringify(value))

/** The server reads text as JSON where it can, keeps a blank as nothing, and drops some control characters. */
function asStored(value) {
  if (value === '') return null
  let parsed = value
  try {
    if (typeof value === 'string') parsed = JSON.parse(value)
  } catch {}
  return JSON.parse(JSON.stringify(parsed), (_, part) => (typeof part === 'string' ? part.replaceAll('\0', '') : part))
}

function toObservation({ traceId, spanId, parentSpanId, name, startTimeUnixNano, endTimeUnixNano, attributes }) {
  const all = Object.fromEntries(
    attributes.map(({ key, value }) => [
      key.replace(/^langfuse\./, ''),
      value.stringValue ?? value.arrayValue.values.map(({ stringValue }) => stringValue),
    ]),
  )
  const prefix = 'observation.metadata.'
  const metadata = Object.entries(all).filter(([key]) => key.startsWith(prefix))
  return {
    id: spanId,
    traceId,
    parentObservationId: parentSpanId,
    isRootObservation: !parentSpanId,
    name,
    type: all['observation.type'].toUpperCase(),
    startTime: new Date(Number(BigInt(startTimeUnixNano) / 1_000_000n)).toISOString(),
    endTime: new Date(Number(BigInt(endTimeUnixNano) / 1_000_000n)).toISOString(),
    environment: all.environment,
    level: all['observation.level'] ?? 'DEFAULT',
    input: all['observation.input'],
    output: all['observation.output'],
    tags: all['trace.tags'],
    metadata: Object.fromEntries(metadata.map(([key, value]) => [key.slice(prefix.length), value])),
    attributes: all,
  }
}
