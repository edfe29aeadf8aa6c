import { type Schema, Validator } from '@cfworker/json-schema'
import { parse } from 'yaml'

export interface Request {
  method: string
  /** After /api/public. */
  path: string
  query: Record<string, string>
  body?: unknown
}

interface Operation {
  deprecated?: boolean
  description: string
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[]
  requestBody?: { content: Record<string, { schema: Schema }> }
}

export const DEVIATIONS = [
  'POST /scores with a list, and a score\'s "timestamp": newer than the file, and in the types of @langfuse/client 6.1.',
  'An attribute\'s "arrayValue", for tags: part of OTLP, of which the file describes only some.',
]

/** Stricter than the file, which lets unknown fields pass: to the server, a misspelt field is a missing one. */
export function requestValidator(specText: string): (request: Request) => { operation: string; faults: string[] } {
  const { paths, components } = parse(specText, { maxAliasCount: 10_000 })
  const { schemas } = components
  schemas.CreateScoreRequest.properties.timestamp = { type: 'string', format: 'date-time' }
  const values = { type: 'array', items: { $ref: '#/components/schemas/OtelAttributeValue' } }
  schemas.OtelAttributeValue.properties.arrayValue = { type: 'object', properties: { values } }
  const scoreBody = paths['/api/public/scores'].post.requestBody.content['application/json']
  scoreBody.schema = { anyOf: [scoreBody.schema, { type: 'array', items: { ...scoreBody.schema } }] }
  for (const schema of Object.values<Schema>(schemas)) if (schema.properties) schema.additionalProperties ??= false

  const validators = new Map<Schema, Validator>()
  const faultsIn = (schema: Schema, value: unknown, place: string): string[] => {
    const validator = validators.get(schema) ?? new Validator(structuredClone({ allOf: [schema], components }), '7')
    validators.set(schema, validator)
    const fault = validator.validate(value).errors.at(-1)
    return fault ? [`${place} at ${fault.instanceLocation}: ${fault.error}`] : []
  }

  return ({ method, path, query, body }) => {
    const templates = Object.keys(paths).map((template) => template.replace('/api/public', ''))
    const template = templates.find((name) => new RegExp(`^${name.replace(/\{\w+\}/g, '[^/]+')}$`).test(path))
    const found: Operation | undefined = paths[`/api/public${template}`]?.[method.toLowerCase()]
    const operation = `${method} ${template ?? path}`
    if (!found || found.deprecated) return { operation, faults: [found ? 'deprecated' : 'no such operation'] }

    const parameters = (found.parameters ?? []).filter((parameter) => parameter.in === 'query')
    const faults = parameters
      .filter(({ name, required }) => required && !(name in query))
      .map(({ name }) => `no ${name}`)
    for (const [name, text] of Object.entries(query)) {
      const parameter = parameters.find((candidate) => candidate.name === name)
      if (!parameter) {
        faults.push(`unknown parameter ${name}`)
        continue
      }
      const { schema, description = '' } = parameter
      faults.push(...faultsIn(schema, schema.type === 'string' ? text : JSON.parse(text), name))
      if (name === 'filter') faults.push(...filterFaults(JSON.parse(text), description))
      if (name === 'fields') {
        const groups = text.split(',').filter((group) => !found.description.includes(`- \`${group}\``))
        faults.push(...groups.map((group) => `unknown field group ${group}`))
      }
    }
    const bodySchema = found.requestBody?.content['application/json']?.schema
    return { operation, faults: [...faults, ...(bodySchema ? faultsIn(bodySchema, body, 'the body') : [])] }
  }
}

/** The file gives the filter's grammar only in prose. */
function filterFaults(conditions: { type: string; column: string; operator: string }[], prose: string): string[] {
  return conditions.flatMap(({ type, column, operator }) => {
    const operators = prose.split('\n').find((line) => line.includes(`// - ${type}: `)) ?? ''
    if (!prose.includes(`- \`${column}\` (`)) return `unknown filter column ${column}`
    return operators.includes(`"${operator}"`) ? [] : `a filter of type ${type} has no operator ${operator}`
  })
}
