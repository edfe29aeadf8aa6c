import { clearInterval, setInterval } from 'node:timers'
import { now } from './clock.js'
import { type Notice, Noticeboard } from './noticeboard.js'
import { QueueWatch } from './queue-watch.js'
import { Ramp } from './ramp.js'
import { Throttle } from './throttle.js'
import { Ticket } from './ticket.js'
import { WaitingLine } from './waiting-line.js'
import { WidthSearch } from './width-search.js'

export type Ending =
  /** `step` is the most that the caller can bear the limit to be multiplied by. */
  | { as: 'served'; step: number }
  /** `pauseMs` holds back every request, in every worker. */
  | { as: 'turned_away'; pauseMs: number }
  | { as: 'failed' | 'abandoned' }

interface Waiter {
  place: number
  admit(ticket: Ticket): void
  reject(error: unknown): void
}

const TICK_MS = 25
const REPLIES_TO_OPEN = 8
const STALLED_TURNS = 4

/** Decides when each request to one endpoint may be sent. */
export class Lane {
  readonly #throttle = new Throttle()
  readonly #watch = new QueueWatch()
  readonly #board: Noticeboard | undefined
  readonly #waiting = new WaitingLine<Waiter>()
  readonly #inFlight: Ticket[] = []
  #ramp = new Ramp()
  /** The user's own limit. */
  #ceiling: number | undefined
  #search: WidthSearch | undefined
  /** The server's width as estimated from the burst that revealed its queue. */
  #burstSlots = 0
  /** When a request timed out, if none has been answered since. */
  #hungAt: number | undefined
  #notice: Notice = {}
  #resumeAt = 0
  #smoothReplies = 0
  #ticker: NodeJS.Timeout | undefined

  constructor(endpoint: string, runDir: string | undefined) {
    this.#board = runDir === undefined ? undefined : new Noticeboard(runDir, endpoint)
  }

  /** Replaces the ramp. The lowest ceiling holds, and for all workers together, since they then take turns. */
  limitTo(ceiling: number): void {
    this.#ceiling = Math.min(this.#ceiling ?? ceiling, ceiling)
  }

  /** The user expects the server to take this many, so the ramp starts there. */
  expect(requests: number): void {
    if (requests > this.#ramp.firstLimit) this.#ramp = new Ramp(requests)
  }

  nextPlace(): number {
    return this.#waiting.nextPlace()
  }

  /** `waitMs` is given for a retry. */
  enter(place: number, waitMs: number | undefined): Promise<Ticket> {
    return new Promise((admit, reject) => {
      this.#waiting.join({ place, admit, reject }, waitMs)
      if (!this.#ticker) {
        this.#ticker = setInterval(() => this.#tick(), TICK_MS)
        this.#readNotice()
      }
      this.#advance()
    })
  }

  /** An estimate of the time that a request has spent in the server's own queue. It falls if there proves to be none. */
  queuedMs(ticket: Ticket): number {
    return ticket.queuedMs ?? (this.#isStalled ? 0 : ticket.waitedMs(this.#slotsFor(ticket)))
  }

  isQueued(ticket: Ticket): boolean {
    return ticket.isQueued(this.#slotsFor(ticket))
  }

  leave(ticket: Ticket, ending: Ending): void {
    const overtook = this.#inFlight.indexOf(ticket)
    const { ageMs: latencyMs, idleMs, depth } = ticket
    const reply = { latencyMs, idleMs, depth, overtook, inFlight: this.#inFlight.length }
    this.#inFlight.splice(overtook, 1)
    for (const behind of this.#inFlight.slice(overtook)) behind.moveUp()
    if (this.#burstSlots > 0 && overtook >= this.#burstSlots) {
      for (const ahead of this.#inFlight.slice(0, overtook)) ahead.passOver()
    }

    if (ending.as === 'served') {
      // In a large burst, most of those ahead may have been turned away.
      this.#throttle.served(Math.min(depth, this.#firstLimit - 1))
      this.#watch.observe(reply)
      this.#search?.observe(reply)
      this.#ramp.observe(reply, ending.step)
      this.#learnWidth(idleMs)
      this.#hungAt = undefined
    } else if (ending.as === 'turned_away') {
      this.#throttle.turnedAway(ticket.sentAt, Math.max(this.#firstLimit, reply.inFlight))
      this.#resumeAt = Math.max(this.#resumeAt, now() + ending.pauseMs)
      this.#smoothReplies = 0
      this.#post(false)
    } else if (ending.as === 'abandoned') {
      this.#watch.reset(false) // The silence that looked like a queue may be a hang.
      this.#hungAt ??= now()
    }
    ticket.queuedMs = this.queuedMs(ticket)
    if (this.#inFlight.length === 0) {
      this.#watch.reset(true)
      this.#burstSlots = 0
      this.#hungAt = undefined
    }
    this.#advance()
    this.#restIfIdle()
  }

  rejectWaiting(error: unknown): void {
    for (const waiter of this.#waiting.takeAll()) waiter.reject(error)
  }

  get #firstLimit(): number {
    return this.#ceiling ?? this.#ramp.firstLimit
  }

  #learnWidth(idleMs: number): void {
    if (this.#search && this.#search.slots >= this.#firstLimit) this.#search = undefined
    // A server that has proved wide needs no search from one request: the ramp backs off first.
    const slots = this.#search || this.#ramp.isWide ? undefined : this.#watch.slots(idleMs, 'certain')
    if (slots !== undefined && slots <= Math.min(this.#inFlight.length, this.#firstLimit) / 2) {
      this.#search = new WidthSearch(1, this.#watch.firstLatencyMs)
      this.#burstSlots = slots
      this.#post(false)
    }
    const isSmooth = !this.#search && !this.#throttle.isLimiting && this.#watch.slots(idleMs, 'suspect') === undefined
    this.#smoothReplies = isSmooth ? this.#smoothReplies + 1 : 0
    if (this.#smoothReplies === REPLIES_TO_OPEN && this.#ceiling === undefined) this.#post(true)
  }

  #tick(): void {
    this.#readNotice()
    this.#advance()
    this.#restIfIdle()
  }

  #advance(): void {
    // Taking the lease may bring news of a lower limit or a pause, hence the second look.
    const mayLeave = (): boolean => this.#maySend() && this.#hasRoom()
    while (this.#hasRoom()) {
      const waiter = this.#waiting.take(mayLeave)
      if (!waiter) break
      const ticket = new Ticket(this.#inFlight.length)
      this.#inFlight.push(ticket)
      waiter.admit(ticket)
    }
  }

  #restIfIdle(): void {
    if (!this.#waiting.isEmpty || this.#inFlight.length > 0) return
    clearInterval(this.#ticker)
    this.#ticker = undefined
    if (this.#board?.holdsLease) this.#post(this.#notice.open ?? false)
    this.#board?.releaseLease()
  }

  #hasRoom(): boolean {
    const most = this.#ceiling ?? this.#ramp.limit
    const limit = Math.min(most, this.#throttle.limit, this.#search?.limit ?? most)
    return this.#inFlight.length < limit && now() >= this.#resumeAt
  }

  #maySend(): boolean {
    const isOpen = this.#notice.open && this.#ceiling === undefined
    if (!this.#board || isOpen || this.#board.holdsLease) return true
    if (!this.#board.takeLease()) return false
    this.#readNotice()
    const { limit, slots } = this.#notice
    if (limit !== undefined) this.#throttle.adopt(limit)
    if (slots !== undefined) this.#search ??= new WidthSearch(slots)
    return true
  }

  /** How many requests the server seems to work on at once, for all that is known now. */
  #slotsFor(ticket: Ticket): number {
    if (!this.#search) return this.#watch.slots(ticket.ageMs, 'suspect') ?? Number.POSITIVE_INFINITY
    return Math.max(this.#search.slots, this.#burstSlots)
  }

  /** A queue moves on once a hung request is withdrawn. If it does not, those behind were slow themselves. */
  get #isStalled(): boolean {
    return this.#hungAt !== undefined && now() - this.#hungAt > STALLED_TURNS * (this.#search?.baselineMs ?? 0)
  }

  #readNotice(): void {
    this.#notice = this.#board?.read() ?? {}
    this.#resumeAt = Math.max(this.#resumeAt, this.#notice.resumeAt ?? 0)
  }

  #post(open: boolean): void {
    const limit = this.#throttle.isLimiting ? this.#throttle.limit : undefined
    this.#notice = { open, resumeAt: this.#resumeAt, limit, slots: this.#search?.slots }
    this.#board?.post(this.#notice)
    if (open) this.#board?.releaseLease()
  }
}
