import { now } from './clock.js'
import type { Ticket } from './ticket.js'

/** Shorter waits are as likely to be noise, and do no harm. */
export const MIN_WAIT_MS = 50
/** No request is taken to need less work than this share of the quickest reply so far. */
const LEAST_WORK = 1 / 3
/** A queue is certain when replies come in an order this unlikely of a parallel server, and this much later. */
const CERTAIN = { chance: 1 / 500, slowdown: 1.8 }
/** Enough to put off deadlines, which must happen early and is undone by the next reply that overtakes. */
const SUSPECT_CHANCE = 1 / 4
const REMEMBERED = 32
const STALLED_TURNS = 4
const JAM = {
  /** Replies keep coming when over this share of them fell in the later half of the wait. */
  recentShare: 1 / 4,
  /** A trickle answers at most this share of the burst, in the time of this many quickest replies. */
  trickleShare: 1 / 3,
  turns: 2,
  /** Of the later requests' silence, on a parallel server. */
  chance: 1 / 5,
}

/** Replies in a row that came back in about the order in which they were sent. */
interface Streak {
  firstLatencyMs: number
  /** The most requests that one reply overtook, and itself. */
  widest: number
  /** The chance of so orderly a streak from a server that works on everything at once. */
  chance: number
}

/** Reads from its replies how many requests a server works on at once. Many accept all and silently queue the rest. */
export class QueueWatch {
  /** How many it has been seen to work on at once. */
  slots = 0
  /** The last reply came in order, and much later than the first that did. */
  looksQueued = false
  #streak: Streak | undefined
  /** How many were in flight at each of the last replies for which that was more than `slots`. */
  #crowds: number[] = []
  #quickestMs = Number.POSITIVE_INFINITY
  readonly #work = { totalMs: 0, replies: 0 }
  /** The last requests to be answered, with their age at that moment. */
  #replies: { sentAt: number; ageMs: number }[] = []
  /** When a request timed out, if none has been answered since. */
  #hungAt: number | undefined

  /** Returns a safe limit when the server is certain to queue. `inFlight` includes the answered request. */
  served(ticket: Ticket, inFlight: number, mostSlots: number): number | undefined {
    const { ageMs, idleMs } = ticket
    this.#hungAt = undefined
    this.#replies = [...this.#replies.slice(1 - REMEMBERED), { sentAt: ticket.sentAt, ageMs }]
    this.#quickestMs = Math.min(this.#quickestMs, ageMs)
    const width = ticket.ahead() + 1
    // The server was at work on it a moment ago, and so on all that were then ahead of it. A pair may be chance.
    const together = ticket.ahead(this.#quickestMs * LEAST_WORK) + 1
    this.slots = Math.max(this.slots, Math.min(mostSlots, together > 2 ? together : width))
    if (inFlight > this.slots) this.#crowds = [...this.#crowds.slice(1 - REMEMBERED), inFlight]
    this.#work.totalMs += ageMs - ticket.waitedMs(this.slots)
    this.#work.replies++

    const { firstLatencyMs = ageMs, widest = 1, chance = 1 } = this.#streak ?? {}
    const streak = { firstLatencyMs, widest: Math.max(widest, width), chance: (chance * width) / inFlight }
    const isInOrder = width === 1 || width <= inFlight / 3
    this.#streak = isInOrder ? streak : undefined
    this.looksQueued = isInOrder && idleMs > Math.max(firstLatencyMs * CERTAIN.slowdown, firstLatencyMs + MIN_WAIT_MS)
    return this.looksQueued && streak.chance <= CERTAIN.chance && this.slots <= inFlight / 2 ? streak.widest : undefined
  }

  /**
   * A network or a server's threads may shuffle a burst, and then its replies overtake each other even in a queue.
   * That shows when one is overdue: replies keep coming, yet none to the requests that were sent in their place.
   * Either the replies are a trickle, or a parallel server would have answered some later ones by now.
   */
  isJammed(overdue: Ticket, inFlight: readonly Ticket[]): boolean {
    const isOfBurst = ({ sentAt }: { sentAt: number }): boolean =>
      Math.abs(sentAt - overdue.sentAt) <= this.#quickestMs / 2
    const replies = this.#replies.filter(({ sentAt, ageMs }) => sentAt + ageMs > overdue.sentAt)
    const recent = replies.filter(({ sentAt, ageMs }) => sentAt + ageMs > now() - overdue.ageMs / 2)
    if (!replies.every(isOfBurst) || recent.length <= replies.length * JAM.recentShare) return false

    const burst = replies.length + inFlight.filter(isOfBurst).length
    const isTrickle = replies.length <= burst * JAM.trickleShare && overdue.ageMs >= JAM.turns * this.#quickestMs
    if (isTrickle) return true
    const shareAnsweredBy = (ms: number): number => replies.filter(({ ageMs }) => ageMs <= ms).length / burst
    const later = inFlight.filter((ticket) => !isOfBurst(ticket))
    return later.reduce((chance, { ageMs }) => chance * (1 - shareAnsweredBy(ageMs)), 1) <= JAM.chance
  }

  /** Forgets the width that overtaking seemed to show. */
  assumeOneSlot(inFlight: number): void {
    this.slots = 1
    this.#crowds = [inFlight]
  }

  timedOut(): void {
    this.#streak = undefined
    // One call may run away in a queue. After a second with no reply between, slowness explains the others better.
    if (this.#hungAt !== undefined) this.#crowds = []
    this.#hungAt ??= now()
  }

  /** Nothing is in flight any more. */
  rest(): void {
    this.#streak = this.#hungAt = undefined
  }

  /** Whether requests beyond `slots` seem to be waiting their turn. */
  get hasQueue(): boolean {
    const chance = this.#crowds.reduce((product, crowd) => product * Math.min(1, this.slots / crowd), 1)
    // A queue moves on once a hung request is withdrawn. If it does not, those behind were slow themselves.
    const stalledMs = this.#hungAt === undefined ? 0 : now() - this.#hungAt
    return chance <= SUSPECT_CHANCE && stalledMs <= (STALLED_TURNS * this.#work.totalMs) / this.#work.replies
  }
}
