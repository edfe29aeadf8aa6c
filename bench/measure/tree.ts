import { readdirSync, readFileSync } from 'node:fs'

export interface TreeUsage {
  cpuSeconds: number
  peakMb: number
}

const SAMPLE_MS = 40
const TICKS_PER_SECOND = 100
// Positions in /proc/<pid>/stat, counted from the field after the command's name.
const [SESSION, USER, SYSTEM, CHILDREN_USER, CHILDREN_SYSTEM] = [3, 11, 12, 13, 14]

/** Samples every process in a session, until the returned function is called. */
export function watchTree(session: number): () => TreeUsage {
  const reapedBefore = reapedTicks()
  const ticks = new Map<string, number>()
  const strangers = new Set<string>()
  let peakKb = 0

  const timer = setInterval(() => {
    let kb = 0
    for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name) && !strangers.has(name))) {
      const fields = stat(pid)
      if (fields[SESSION] !== session) {
        strangers.add(pid)
        continue
      }
      ticks.set(pid, (fields[USER] ?? 0) + (fields[SYSTEM] ?? 0))
      kb += Number(/VmRSS:\s*(\d+)/.exec(readProc(pid, 'status'))?.[1] ?? 0)
    }
    peakKb = Math.max(peakKb, kb)
  }, SAMPLE_MS)

  return () => {
    clearInterval(timer)
    // The kernel's total is exact, but lacks any worker whose parent did not wait for it.
    const sampled = [...ticks.values()].reduce((total, count) => total + count, 0)
    return { cpuSeconds: Math.max(sampled, reapedTicks() - reapedBefore) / TICKS_PER_SECOND, peakMb: peakKb / 1024 }
  }
}

function reapedTicks(): number {
  const fields = stat('self')
  return (fields[CHILDREN_USER] ?? 0) + (fields[CHILDREN_SYSTEM] ?? 0)
}

function stat(pid: string): number[] {
  const line = readProc(pid, 'stat')
  return line
    .slice(line.lastIndexOf(')') + 2)
    .split(' ')
    .map(Number)
}

/** Empty when the process has just ended. */
function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8')
  } catch {
    return ''
  }
}
