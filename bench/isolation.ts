// promptfoo posts a telemetry event even with telemetry off, so no peer ever runs where it could reach a network.
import { spawnSync } from 'node:child_process'
import { networkInterfaces } from 'node:os'

/** The same command in a new network namespace, which has only loopback. */
export function isolated(command: string[]): string[] {
  return ['unshare', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command]
}

export function whyNotIsolated(): string | undefined {
  const [program = '', ...args] = isolated(['true'])
  const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8' })
  return status === 0 ? undefined : `no network namespace can be made (${error?.message ?? stderr.trim()})`
}

export function hasOnlyLoopback(): boolean {
  return Object.values(networkInterfaces()).every((addresses = []) => addresses.every(({ internal }) => internal))
}
