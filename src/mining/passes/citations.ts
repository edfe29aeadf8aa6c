import { unique } from '../../core/collections.js'
import type { Batch } from './batches.js'
import type { Exchange } from './finding.js'

/** The messages that a model cited, or why they cannot be what it says they are. */
export function checkCitations(request: number[], response: number[], { shown }: Batch): Exchange | string {
  const [asked = [], answered = []] = [request, response].map((numbers) => unique(numbers).sort((a, b) => a - b))
  const entries = [...asked, ...answered].flatMap((number) => shown[number - 1] ?? [])
  const [first] = entries
  if (!first || asked.length === 0 || answered.length === 0) return 'citing no request or no response'
  if (entries.length < asked.length + answered.length) return 'citing a message that does not exist'
  if (entries.some(({ conversation }) => conversation !== first.conversation)) return 'mixing conversations'

  const messages = entries.map(({ message }) => message)
  const exchange = {
    conversation: first.conversation,
    request: messages.slice(0, asked.length),
    response: messages.slice(asked.length),
  }
  if (
    exchange.request.some(({ role }) => role !== 'customer') ||
    exchange.response.some(({ role }) => role !== 'staff')
  ) {
    return 'confusing staff and customer'
  }
  // What the customer said after the response would give the answer away.
  const inTime = exchange.request.filter((_, at) => (asked[at] ?? 0) < (answered[0] ?? 0))
  return inTime.length > 0 ? { ...exchange, request: inTime } : 'with the response before the request'
}
