import type { Timer } from '../scope/scope.js'
import { type Notice, Noticeboard } from './noticeboard.js'
import { QueueWatch } from './queue-watch.js'
import { Throttle } from './throttle.js'
import { Ticket } from './ticket.js'
import { WaitingLine } from './waiting-line.js'
import { WidthSearch } from './width-search.js'

export type Ending = 'served' | 'turned_away' | 'failed' | 'abandoned'

interface Waiter {
  place: number
  clocks: Timer[]
  admit(ticket: Ticket): void
  reject(error: unknown): void
}

const TICK_MS = 25
const REPLIES_TO_OPEN = 8

/** Decides when each request to one endpoint may be sent. */
export class Lane {
  readonly #ceiling: number
  readonly #throttle: Throttle
  readonly #watch = new QueueWatch()
  readonly #board: Noticeboard | undefined
  readonly #waiting = new WaitingLine<Waiter>()
  readonly #inFlight: Ticket[] = []
  #search: WidthSearch | undefined
  /** The server's width as estimated from the burst that revealed its queue. */
  #burstSlots = 0
  #notice: Notice = {}
  #resumeAt = 0
  #smoothReplies = 0
  #ticker: NodeJS.Timeout | undefined

  constructor(endpoint: string, ceiling: number, runDir: string | undefined) {
    this.#ceiling = ceiling
    this.#throttle = new Throttle(ceiling)
    this.#board = runDir === undefined ? undefined : new Noticeboard(runDir, endpoint)
  }

  nextPlace(): number {
    return this.#waiting.nextPlace()
  }

  /** `waitMs` is given for a retry. `clocks` stand still while the request is in the server's own queue. */
  enter({ place, waitMs, clocks }: { place: number; waitMs?: number; clocks: Timer[] }): Promise<Ticket> {
    return new Promise((admit, reject) => {
      this.#waiting.join({ place, clocks, admit, reject }, waitMs)
      if (!this.#ticker) {
        this.#ticker = setInterval(() => this.#tick(), TICK_MS)
        this.#readNotice()
      }
      this.#advance()
    })
  }

  /** `pauseMs` holds back every request, in every worker. */
  leave(ticket: Ticket, ending: Ending, pauseMs = 0): void {
    const overtook = this.#inFlight.indexOf(ticket)
    const reply = { latencyMs: ticket.ageMs, depth: ticket.depth, overtook, inFlight: this.#inFlight.length }
    this.#inFlight.splice(overtook, 1)
    ticket.resume()
    for (const behind of this.#inFlight.slice(overtook)) behind.moveUp()
    if (this.#burstSlots > 0 && overtook >= this.#burstSlots) {
      for (const ahead of this.#inFlight.slice(0, overtook)) ahead.passOver()
    }

    if (ending === 'served') {
      this.#throttle.served(ticket.depth)
      this.#watch.observe(reply)
      this.#search?.observe(reply)
      this.#learnWidth(reply.latencyMs)
    } else if (ending === 'turned_away') {
      this.#throttle.turnedAway(ticket.sentAt)
      this.#resumeAt = Math.max(this.#resumeAt, Date.now() + pauseMs)
      this.#smoothReplies = 0
      this.#post(false)
    } else if (ending === 'abandoned') {
      this.#watch.reset(false) // The silence that looked like a queue may be a hang.
    }
    if (this.#inFlight.length === 0) {
      this.#watch.reset(true)
      this.#burstSlots = 0
    }
    this.#advance()
    this.#settleClocks()
    this.#restIfIdle()
  }

  rejectWaiting(error: unknown): void {
    for (const waiter of this.#waiting.takeAll()) waiter.reject(error)
  }

  #learnWidth(latencyMs: number): void {
    if (this.#search && this.#search.slots >= this.#ceiling) this.#search = undefined
    const slots = this.#search ? undefined : this.#watch.slots(latencyMs, 'certain')
    if (slots !== undefined && slots <= this.#inFlight.length / 2) {
      this.#search = new WidthSearch(1, this.#watch.firstLatencyMs)
      this.#burstSlots = slots
      this.#post(false)
    }
    const isSmooth =
      !this.#search && !this.#throttle.isLimiting && this.#watch.slots(latencyMs, 'suspect') === undefined
    this.#smoothReplies = isSmooth ? this.#smoothReplies + 1 : 0
    if (this.#smoothReplies === REPLIES_TO_OPEN) this.#post(true)
  }

  #tick(): void {
    this.#readNotice()
    this.#advance()
    this.#settleClocks()
    this.#restIfIdle()
  }

  #advance(): void {
    // Taking the lease may bring news of a lower limit or a pause, hence the second look.
    const mayLeave = (): boolean => this.#maySend() && this.#hasRoom()
    while (this.#hasRoom()) {
      const waiter = this.#waiting.take(mayLeave)
      if (!waiter) break
      const ticket = new Ticket(this.#inFlight.length, waiter.clocks)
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
    const limit = Math.min(this.#throttle.limit, this.#search?.limit ?? this.#ceiling)
    return this.#inFlight.length < limit && Date.now() >= this.#resumeAt
  }

  #maySend(): boolean {
    if (!this.#board || this.#notice.open || this.#board.holdsLease) return true
    if (!this.#board.takeLease()) return false
    this.#readNotice()
    const { limit, slots } = this.#notice
    if (limit !== undefined) this.#throttle.adopt(limit)
    if (slots !== undefined) this.#search ??= new WidthSearch(slots)
    return true
  }

  #settleClocks(): void {
    const oldest = this.#inFlight[0]
    if (!oldest) return
    const slots = this.#search
      ? Math.max(this.#search.slots, this.#burstSlots)
      : (this.#watch.slots(oldest.ageMs, 'suspect') ?? Number.POSITIVE_INFINITY)
    for (const ticket of this.#inFlight) ticket.settleClocks(slots, this.#search?.baselineMs ?? 0)
  }

  #readNotice(): void {
    this.#notice = this.#board?.read() ?? {}
    this.#resumeAt = Math.max(this.#resumeAt, this.#notice.resumeAt ?? 0)
  }

  #post(open: boolean): void {
    this.#notice = { open, resumeAt: this.#resumeAt, limit: this.#throttle.limit, slots: this.#search?.slots }
    this.#board?.post(this.#notice)
    if (open) this.#board?.releaseLease()
  }
}
