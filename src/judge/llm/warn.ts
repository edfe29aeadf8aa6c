import { redact } from '../../requests/secrets.js'

const warned = new Set<string>()

export function warnOnce(topic: string, message: string): void {
  if (!warned.has(topic)) console.warn(`evalbound: ${redact(message)}`)
  warned.add(topic)
}
