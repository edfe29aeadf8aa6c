import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname } from 'node:path'
import { stripVTControlCharacters } from 'node:util'

export interface Command {
  dir: string
  /** The program and its arguments. */
  argv: string[]
  env?: Record<string, string>
}

export interface Launched {
  pid: number
  output(): string
  /** The exit code, or `null` when it was stopped. */
  exited: Promise<number | null>
  stop(): void
}

const TIMEOUT_MS = 240_000

const running = new Set<() => void>()
process.on('exit', () => {
  for (const stop of running) stop()
})
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130))

/** Starts a command in a session of its own, with none of the developer's keys or settings. */
export async function launch({ dir, argv: [program = '', ...args], env }: Command): Promise<Launched> {
  const child = spawn(program, args, {
    cwd: dir,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: dir, NO_COLOR: '1', DO_NOT_TRACK: '1', ...env },
  })
  await once(child, 'spawn')
  const pid = child.pid as number
  let printed = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (printed += text))

  const stop = (): void => {
    if (running.delete(stop)) process.kill(-pid, 'SIGKILL')
  }
  running.add(stop)
  const timer = setTimeout(stop, TIMEOUT_MS)
  const exited = once(child, 'close').then(([code]) => {
    running.delete(stop)
    clearTimeout(timer)
    return code
  })
  return { pid, output: () => stripVTControlCharacters(printed), exited, stop }
}
