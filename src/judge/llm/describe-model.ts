import { registerSecret } from '../../requests/secrets.js'

export interface ModelDescription {
  name: string
  /** The server's URL, or the model's class when it has none. */
  endpoint: string
  /** Everything else that may change a reply. Part of the cache key. */
  settings: unknown
}

type Fields = Record<string, unknown>

const CREDENTIAL = /(?<!cache_?)key$|secret|token$|password|authorization|auth$|cookie/i
const IRRELEVANT = /^(_?client|caller|callbacks|metadata|tags|verbose|timeout|maxRetries|maxConcurrency|profile)$/
const MAX_DEPTH = 6

/**
 * LangChain models share no accessor for their name, URL and parameters, so this reads their plain fields. A field
 * too many only costs a cache miss. Credentials are left out and registered for masking.
 */
export function describeModel(model: object): ModelDescription {
  const wrapped = (model as Fields).bound ?? (model as Fields)._defaultConfig
  const fields = { ...model, ...(wrapped as Fields | undefined) } as Fields
  const client = { ...(fields.configuration as Fields), ...(fields.clientConfig as Fields) }
  const kind = ((model as Fields).bound ?? model).constructor.name
  const url = firstText(client.baseURL, fields.baseUrl, fields.baseURL, fields.apiUrl, fields.azureOpenAIEndpoint)
  if (url && URL.canParse(url)) registerSecret(new URL(url).password)
  return {
    name: firstText(fields.model, fields.modelName, fields.azureOpenAIApiDeploymentName) ?? kind,
    endpoint: url ?? kind,
    settings: { kind, fields: plainData(fields, 0) },
  }
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value !== '')
}

function plainData(value: unknown, depth: number): unknown {
  if (typeof value === 'function') return String(value)
  if (typeof value === 'bigint') return String(value)
  if (typeof value !== 'object' || value === null) return value
  if (depth > MAX_DEPTH) return undefined
  if (Array.isArray(value)) return value.map((item) => plainData(item, depth + 1))
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined

  const data: Fields = {}
  for (const [name, field] of Object.entries(value)) {
    if (CREDENTIAL.test(name)) registerSecret(typeof field === 'string' ? field : undefined)
    else if (!IRRELEVANT.test(name)) data[name] = plainData(field, depth + 1)
  }
  return data
}
