import { basename } from 'node:path'

/** The start of a file name that sorts by time and tells which process made it. */
export function runStamp(): string {
  return `${Date.now()}-${process.pid}`
}

/** Another process, which is still running, made this stamped file. */
export function isOfLiveRun(path: string): boolean {
  const pid = Number(/^\d+-(\d+)/.exec(basename(path))?.[1])
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}
