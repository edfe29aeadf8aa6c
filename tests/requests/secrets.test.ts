import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { HttpError, readFailure } from '../../src/requests/failure.js'

async function freshSecrets() {
  vi.resetModules()
  return import('../../src/requests/secrets.js')
}
afterEach(() => vi.unstubAllEnvs())

test('credential-like variables are masked unasked, and words and paths are left alone', async () => {
  vi.stubEnv('SHOP_API_KEY', 'k-93jf8s7d6f')
  vi.stubEnv('DATABASE_URL', 'postgres://app:Tr0ub4dor&3@db/shop')
  vi.stubEnv('POSTGRES_PASSWORD', 'postgres')
  vi.stubEnv('TLS_KEY', '/etc/ssl/shop.pem')
  vi.stubEnv('OPENAI_API_KEY', 'not-needed')
  const { redact, registerSecret } = await freshSecrets()
  registerSecret('none')
  registerSecret('anything')
  expect(redact('k-93jf8s7d6f Tr0ub4dor&3')).toBe('[redacted] [redacted]')
  const ordinary = 'postgres /etc/ssl/shop.pem not-needed none anything'
  expect(redact(ordinary)).toBe(ordinary)
})

test('the token of a header is masked on its own, in a URL and decoded', async () => {
  const { redact, registerSecret } = await freshSecrets()
  registerSecret('Bearer abc/def+1234=')
  registerSecret(`Basic ${btoa('user:s3cret-pass')}`)
  expect(redact('abc/def+1234= ?t=abc%2Fdef%2B1234%3D abc\\/def+1234= s3cret-pass')).toBe(
    '[redacted] ?t=[redacted] [redacted] [redacted]',
  )
})

test('a masked JSON line stays JSON and holds no secret', async () => {
  const { redact, registerSecret } = await freshSecrets()
  const secrets = fc.stringMatching(/^[a-z][!-~]{8,20}[a-z0-9]$/)
  fc.assert(
    fc.property(secrets, fc.string(), (secret, around) => {
      registerSecret(secret)
      const record = { text: around + secret + around, nested: JSON.stringify({ secret }) }
      const masked = JSON.parse(redact(JSON.stringify(record)))
      expect(masked.text).not.toContain(secret)
      expect(JSON.parse(masked.nested).secret).toBe('[redacted]')
    }),
    { seed: 1, numRuns: 100 },
  )
  registerSecret('new-line-1234')
  registerSecret('12345678901')
  expect(() => JSON.parse(redact(JSON.stringify(['\new-line-1234', 912345678901])))).not.toThrow()
})

test.each([
  [{ 'retry-after': '2' }, '', 2000],
  [{ 'retry-after-ms': '150', 'retry-after': '1' }, '', 150],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, '', 0],
  [{}, 'Please try again in 1m30.5s.', 90_500],
  [{}, 'You exceeded your current quota, check your billing details. Please retry in 20ms', 20],
  [{ 'retry-after': 'soon' }, '', undefined],
])('a 429 with %o and "%s" waits %s ms', (headers, body, retryAfterMs) => {
  expect(readFailure(new HttpError(429, body, headers))).toMatchObject({ kind: 'throttled', retryAfterMs })
})
