import type { Command } from 'commander'

/** In the order of `--help`. Each loads its working code only when it runs. */
export const COMMANDS: ((program: Command) => void)[] = []
