// Imported rather than global, so that a suite's fake timers cannot leave a request waiting for ever.
import { performance } from 'node:perf_hooks'

/** Epoch milliseconds, with fractions. */
export const now = (): number => performance.timeOrigin + performance.now()

/** How long this thread's event loop has been busy in all. */
export const busyMs = (): number => performance.eventLoopUtilization().active
