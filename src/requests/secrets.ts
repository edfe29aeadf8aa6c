import { literalPattern } from '../core/text.js'

const MASK = '[redacted]'
/** Shorter values are placeholders such as "none" or "ollama", and masking them would garble ordinary text. */
const MIN_LENGTH = 8
const PLACEHOLDER = /^(?:anything|whatever|something|placeholder|password)$/i
const CREDENTIAL_NAME = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|AUTHORIZATION)$/i
/** Values of credential-like variables that are words or paths: `POSTGRES_PASSWORD=postgres`, `SSH_KEY=/id`. */
const NOT_A_CREDENTIAL = /^(?:[a-z_ -]{1,15}$|\.{0,2}\/[\w./-]+\.\w+$)/
const RESCAN_MS = 200

const secrets = new Set<string>()
const seenValues = new Set<string>()
let pattern: RegExp | undefined
let scannedAt = Number.NEGATIVE_INFINITY

/** Makes `redact` mask this value. A whole `Authorization` header or a URL with a password may be passed. */
export function registerSecret(value: string | undefined): void {
  if (!value || seenValues.has(value)) return
  seenValues.add(value)
  for (const secret of credentialsIn(value.trim())) {
    if (secret.length < MIN_LENGTH || PLACEHOLDER.test(secret)) continue
    const inJson = JSON.stringify(secret).slice(1, -1)
    const spellings = [secret, inJson, JSON.stringify(inJson).slice(1, -1), inJson.replaceAll('/', '\\/')]
    for (const spelling of [...spellings, encodeURIComponent(secret)]) secrets.add(spelling)
    pattern = undefined
  }
}

/** Masks registered secrets and the values of credential-like environment variables. JSON stays valid JSON. */
export function redact(text: string): string {
  scanEnvironment()
  if (secrets.size === 0) return text
  pattern ??= new RegExp(
    [...secrets]
      .sort((a, b) => b.length - a.length)
      .map(literalPattern)
      .join('|'),
    'g',
  )
  return text.replace(pattern, (secret: string, at: number) => {
    if (/^\d+$/.test(secret)) return '1'.repeat(secret.length) // It may sit inside a JSON number.
    return endsInOpenEscape(text, at) ? `\\${MASK}` : MASK
  })
}

/** A match that begins inside an escape such as `\n` would leave its backslash dangling. */
function endsInOpenEscape(text: string, end: number): boolean {
  let start = end
  while (text[start - 1] === '\\') start--
  return (end - start) % 2 === 1
}

function credentialsIn(value: string): string[] {
  const [, scheme, token] = /^(bearer|basic|token|api-?key)\s+(\S+)$/i.exec(value) ?? []
  if (token === undefined) return [value, passwordInUrl(value)]
  if (scheme?.toLowerCase() !== 'basic') return [token]
  const pair = Buffer.from(token, 'base64').toString()
  return pair.includes(':') && !pair.includes('\uFFFD') ? [token, pair.slice(pair.indexOf(':') + 1)] : [token]
}

function passwordInUrl(value: string): string {
  return /^[a-z][\w+.-]*:\/\/[^/:@\s]*:([^/@\s]+)@/i.exec(value)?.[1] ?? ''
}

/** Repeated now and then, because a suite may load its .env after the first call. Reading `process.env` is slow. */
function scanEnvironment(): void {
  if (performance.now() - scannedAt < RESCAN_MS) return
  scannedAt = performance.now()
  for (const [name, value = ''] of Object.entries(process.env)) {
    const candidate = CREDENTIAL_NAME.test(name) ? value : passwordInUrl(value)
    if (!NOT_A_CREDENTIAL.test(candidate)) registerSecret(candidate)
  }
}
