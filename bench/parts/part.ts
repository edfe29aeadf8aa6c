import type { Contender } from '../contenders/contender.js'
import type { Target } from '../target.js'

export interface Part {
  /** What `npm run bench -- <name>` calls it. */
  name: string
  title: string
  /** Installed before it runs. */
  contenders: Contender[]
  run(): Promise<{ markdown: string; targets?: Target[] }>
}
