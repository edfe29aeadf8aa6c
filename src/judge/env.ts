import { SetupError } from '../core/errors.js'
import { registerSecret } from '../requests/secrets.js'

const OPENAI_URL = 'https://api.openai.com/v1'

/** A variable that is blank, as in a copied .env.example, counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name]?.trim() || undefined
}

export function chatUrl(): string {
  return urlSetting('OPENAI_BASE_URL') ?? urlSetting('OPENAI_API_BASE') ?? OPENAI_URL
}

export function chatKey(): string {
  const key = keySetting('OPENAI_API_KEY')
  if (key === undefined)
    throw new SetupError('OPENAI_API_KEY is not set. For a server that needs no key, set it to "none".')
  return key
}

export function embeddingsUrl(): string {
  return urlSetting('EVAL_EMBEDDINGS_BASE_URL') ?? chatUrl()
}

/** The chat key is never sent to another server. */
export function embeddingsKey(): string | undefined {
  const isChatServer = new URL(embeddingsUrl()).origin === new URL(chatUrl()).origin
  return keySetting('EVAL_EMBEDDINGS_API_KEY') ?? (isChatServer ? chatKey() : undefined)
}

export function numberSetting(name: string): number | undefined {
  const value = setting(name)
  if (value === undefined) return undefined
  const number = Number(value)
  if (!Number.isFinite(number) || number < 0)
    throw new SetupError(`${name} must be a number from 0 up, not "${value}".`)
  return number
}

function keySetting(name: string): string | undefined {
  const key = setting(name)
  registerSecret(key)
  if (key !== undefined && /[^ -~]/.test(key)) {
    throw new SetupError(`${name} holds a line break or a character outside ASCII. Copy the key again.`)
  }
  return key
}

function urlSetting(name: string): string | undefined {
  const value = setting(name)
  if (value === undefined) return undefined
  const url = /^https?:\/\//i.test(value) && URL.canParse(value) ? new URL(value) : undefined
  if (!url || url.username || url.password || url.search) {
    throw new SetupError(`${name} must be a URL such as http://localhost:8080/v1, with no password or query.`)
  }
  return url.href.replace(/(\/chat\/completions|\/embeddings)?\/*$/, '')
}
