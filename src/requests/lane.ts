import { clearTimeout, setTimeout } from 'node:timers'
import { now } from './clock.js'
import { type Notice, Noticeboard } from './noticeboard.js'
import { QueueWatch } from './queue-watch.js'
import { FIRST_LIMIT, Ramp } from './ramp.js'
import { Throttle } from './throttle.js'
import { Ticket } from './ticket.js'
import { WaitingLine } from './waiting-line.js'

export type Ending =
  /** `step` is the most that the caller can bear the limit to be multiplied by. */
  | { as: 'served'; step: number }
  /** `pauseMs` holds back every request, in every worker. */
  | { as: 'turned_away'; pauseMs: number }
  | { as: 'failed' }

interface Waiter {
  place: number
  admit(ticket: Ticket): void
  reject(error: unknown): void
}

const POLL_MS = 25
const REPLIES_TO_OPEN = 8
/** A call's clock starts a little before its request is sent. */
const OVERDUE = 0.9

/** Decides when each request to one endpoint may be sent. */
export class Lane {
  readonly #throttle = new Throttle()
  readonly #watch = new QueueWatch()
  readonly #board: Noticeboard | undefined
  readonly #waiting = new WaitingLine<Waiter>()
  readonly #inFlight: Ticket[] = []
  #ramp = new Ramp(FIRST_LIMIT)
  /** The user's own limit. */
  #ceiling: number | undefined
  /** The server's width as it was seen when its queue became certain. */
  #narrowSlots: number | undefined
  #notice: Notice = {}
  #resumeAt = 0
  #smoothReplies = 0
  #noticeReadAt = Number.NEGATIVE_INFINITY
  #poll: NodeJS.Timeout | undefined

  constructor(endpoint: string, runDir: string | undefined) {
    this.#board = runDir === undefined ? undefined : new Noticeboard(runDir, endpoint)
  }

  /** Replaces the ramp. The lowest ceiling holds, and for all workers together, since they then take turns. */
  limitTo(ceiling: number): void {
    this.#ceiling = Math.min(this.#ceiling ?? ceiling, ceiling)
  }

  /** The user expects the server to take this many, so the ramp starts there. */
  expect(requests: number): void {
    if (!this.#narrowSlots && requests > this.#ramp.floor) this.#ramp = new Ramp(requests)
  }

  nextPlace(): number {
    return this.#waiting.nextPlace()
  }

  /** `waitMs` is given for a retry. */
  enter(place: number, waitMs: number | undefined): Promise<Ticket> {
    return new Promise((admit, reject) => {
      this.#waiting.join({ place, admit, reject }, waitMs)
      this.#advance()
    })
  }

  /** An estimate of the time that a request has spent in the server's own queue. It falls if there proves to be none. */
  excusedMs(ticket: Ticket, timeoutMs: number): number {
    const isOverdue = ticket.queuedMs === undefined && ticket.ageMs - this.#queuedMs(ticket) >= timeoutMs * OVERDUE
    if (isOverdue && this.#narrowSlots !== 1 && this.#watch.isJammed(ticket, this.#inFlight)) {
      this.#watch.assumeOneSlot(this.#inFlight.length)
      for (const other of this.#inFlight) other.passOver()
      this.#narrowTo(1)
      this.#post(false)
    }
    return this.#queuedMs(ticket)
  }

  isQueued(ticket: Ticket): boolean {
    return this.#watch.hasQueue && ticket.ahead() >= this.#watch.slots
  }

  /** The silence that looked like a queue may be a hang. */
  noteTimeout(): void {
    this.#watch.timedOut()
  }

  leave(ticket: Ticket, ending: Ending): void {
    const [overtook, inFlight] = [ticket.ahead(), this.#inFlight.length]
    if (ending.as === 'served') {
      this.#learnFrom(ticket, ending.step)
    } else if (ending.as === 'turned_away') {
      this.#throttle.turnedAway(ticket.sentAt, Math.max(this.#firstLimit, inFlight))
      this.#resumeAt = Math.max(this.#resumeAt, now() + ending.pauseMs)
      this.#smoothReplies = 0
      this.#post(false)
    }
    ticket.queuedMs = this.#queuedMs(ticket)
    this.#inFlight.splice(overtook, 1)
    for (const behind of this.#inFlight.slice(overtook)) behind.moveUp()
    if (this.#inFlight.length === 0) this.#watch.rest()
    this.#advance()
  }

  rejectWaiting(error: unknown): void {
    for (const waiter of this.#waiting.takeAll()) waiter.reject(error)
  }

  get #firstLimit(): number {
    return this.#ceiling ?? Math.max(FIRST_LIMIT, this.#ramp.floor)
  }

  #queuedMs(ticket: Ticket): number {
    return ticket.queuedMs ?? (this.#watch.hasQueue ? ticket.waitedMs(this.#watch.slots) : 0)
  }

  #learnFrom(ticket: Ticket, step: number): void {
    // In a large burst, most of those ahead may have been turned away.
    this.#throttle.served(Math.min(ticket.depth, this.#firstLimit - 1))
    this.#ramp.served(ticket, step)
    // On a narrow server, a reply that overtakes many shows that those are still outside, not that it is wide.
    const widest = this.#narrowSlots ? Math.max(this.#narrowSlots, this.#ramp.limit) : Number.POSITIVE_INFINITY
    if (ticket.ahead() >= widest) for (const other of this.#inFlight.slice(0, ticket.ahead())) other.passOver()
    const safeLimit = this.#watch.served(ticket, this.#inFlight.length, widest)
    if (this.#ramp.passed >= FIRST_LIMIT) {
      this.#narrowSlots = undefined
    } else if (safeLimit && !this.#narrowSlots) {
      this.#narrowTo(safeLimit)
      this.#post(false)
    }
    const isSmooth = !this.#narrowSlots && !this.#throttle.isLimiting && !this.#watch.looksQueued
    this.#smoothReplies = isSmooth ? this.#smoothReplies + 1 : 0
    if (this.#smoothReplies === REPLIES_TO_OPEN && this.#ceiling === undefined) this.#post(true)
  }

  #narrowTo(limit: number): void {
    this.#ramp = new Ramp(limit, true)
    this.#narrowSlots = Math.max(limit, this.#watch.slots)
  }

  #advance(): void {
    if (now() - this.#noticeReadAt >= POLL_MS) this.#readNotice()
    // Taking the lease may bring news of a lower limit or a pause, hence the last look.
    const mayLeave = (): boolean => this.#maySend() && this.#hasRoom && now() >= this.#resumeAt
    while (this.#hasRoom) {
      const waiter = this.#waiting.take(mayLeave)
      if (!waiter) break
      const ticket = new Ticket(this.#inFlight.length)
      this.#inFlight.push(ticket)
      waiter.admit(ticket)
    }

    clearTimeout(this.#poll)
    if (!this.#waiting.isEmpty) {
      // What has room and still waits is held by a pause or by another worker.
      if (this.#hasRoom) this.#poll = setTimeout(() => this.#advance(), POLL_MS)
    } else if (this.#inFlight.length === 0 && this.#board?.holdsLease) {
      this.#post(this.#notice.open ?? false)
      this.#board.releaseLease()
    }
  }

  get #hasRoom(): boolean {
    const most = this.#ceiling ?? this.#ramp.limit
    return this.#inFlight.length < Math.min(most, this.#throttle.limit, this.#narrowSlots ? this.#ramp.limit : most)
  }

  #maySend(): boolean {
    const isOpen = this.#notice.open && this.#ceiling === undefined
    if (!this.#board || isOpen || this.#board.holdsLease) return true
    if (!this.#board.takeLease()) return false
    this.#readNotice()
    const { limit, slots } = this.#notice
    if (limit !== undefined) this.#throttle.adopt(limit)
    if (slots !== undefined && !this.#narrowSlots) this.#narrowTo(slots)
    return true
  }

  #readNotice(): void {
    this.#notice = this.#board?.read() ?? {}
    this.#noticeReadAt = now()
    this.#resumeAt = Math.max(this.#resumeAt, this.#notice.resumeAt ?? 0)
  }

  #post(open: boolean): void {
    const limit = this.#throttle.isLimiting ? this.#throttle.limit : undefined
    this.#notice = { open, resumeAt: this.#resumeAt, limit, slots: this.#narrowSlots && this.#ramp.passed }
    this.#board?.post(this.#notice)
    if (open) this.#board?.releaseLease()
  }
}
