import { toJsonSchema } from '@valibot/to-json-schema'
import type { GenericSchema } from 'valibot'
import { parseCategory } from '../../core/categories.js'

export interface JsonSchema {
  type?: unknown
  enum?: unknown[]
  properties?: Record<string, JsonSchema>
  required?: string[]
  items?: JsonSchema
  anyOf?: JsonSchema[]
  additionalProperties?: unknown
}

export interface WireSchema {
  schema: JsonSchema
  /** OpenAI enforces a schema only when every object is closed and has no optional field. */
  strict: boolean
}

const converted = new WeakMap<GenericSchema, WireSchema>()

export function wireSchema(source: GenericSchema): WireSchema {
  const known = converted.get(source)
  if (known) return known
  const { $schema: _, ...schema } = toJsonSchema(source, { errorMode: 'ignore' })
  const wire = { schema: schema as JsonSchema, strict: close(schema as JsonSchema) }
  converted.set(source, wire)
  return wire
}

function close(schema: JsonSchema): boolean {
  const fields = Object.values(schema.properties ?? {})
  if (schema.properties) schema.additionalProperties = false
  const children = [...fields, ...(schema.anyOf ?? []), ...(schema.items ? [schema.items] : [])]
  const isComplete = schema.type !== 'object' || (fields.length > 0 && schema.required?.length === fields.length)
  return children.map(close).every(Boolean) && isComplete
}

/** Undoes slips that leave the meaning plain: "Yes" for "yes", "true" for true, null for an empty string. */
export function respell(value: unknown, schema: JsonSchema): unknown {
  if (schema.anyOf) return value === null ? value : schema.anyOf.reduce(respell, value)
  if (value === null && schema.type === 'string' && !schema.enum) return ''
  if (typeof value === 'string') {
    if (schema.enum) return parseCategory(value, Object.fromEntries(schema.enum.map((name) => [name, '']))) ?? value
    if (schema.type === 'boolean' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true'
    if ((schema.type === 'number' || schema.type === 'integer') && /^\d+(\.\d+)?$/.test(value)) return Number(value)
  }
  const { items, properties } = schema
  if (Array.isArray(value)) return items ? value.map((item) => respell(item, items)) : value
  if (typeof value !== 'object' || value === null || !properties) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, respell(field, properties[name] ?? {})]),
  )
}
