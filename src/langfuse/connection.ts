import type { Environment } from '../core/environment.js'
import { SetupError } from '../core/errors.js'
import { registerSecret } from '../requests/secrets.js'

export interface Connection {
  /** With no slash at its end. */
  baseUrl: string
  publicKey: string
  secretKey: string
}

/** The last is the Python SDK's name. The JavaScript SDK ignores it, and would turn to Langfuse Cloud instead. */
const URL_NAMES = ['LANGFUSE_BASE_URL', 'LANGFUSE_BASEURL', 'LANGFUSE_HOST']

/** There is no default server, so that a forgotten setting sends no key and no customer's words to a third party. */
export function readConnection(env: Environment): Connection {
  const setting = (name: string): string => env[name]?.trim() ?? ''
  const urlName = URL_NAMES.find(setting) ?? 'LANGFUSE_BASE_URL'
  const missing = ['LANGFUSE_PUBLIC_KEY', 'LANGFUSE_SECRET_KEY', urlName].filter((name) => !setting(name))
  if (missing.length > 0) {
    const example = missing.includes(urlName)
      ? ' The URL is your own server, or such as https://cloud.langfuse.com.'
      : ''
    throw new SetupError(`Langfuse needs ${missing.join(', ')}, in the environment or in .env.${example}`)
  }
  const url = URL.canParse(setting(urlName)) ? new URL(setting(urlName)) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new SetupError(`${urlName} must begin with http:// or https://, and hold no user name or password.`)
  }
  return {
    baseUrl: url.origin + url.pathname.replace(/\/+$/, ''),
    publicKey: setting('LANGFUSE_PUBLIC_KEY'),
    secretKey: setting('LANGFUSE_SECRET_KEY'),
  }
}

export function hideKeys({ publicKey, secretKey }: Connection): void {
  for (const secret of [publicKey, secretKey]) registerSecret(secret)
  registerSecret(`Basic ${Buffer.from(`${publicKey}:${secretKey}`).toString('base64')}`)
}
