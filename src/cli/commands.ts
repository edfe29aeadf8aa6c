import type { Command } from 'commander'
import { addBaselineCommand } from './baseline.js'
import { addCalibrateCommand } from './calibrate.js'
import { addCheckCommand } from './check.js'
import { addCompareCommand } from './compare.js'
import { addInitCommand } from './init.js'
import { addLangfuseCommand } from './langfuse.js'
import { addMineCommand } from './mine.js'
import { addPlanCommand } from './plan.js'
import { addReportCommand } from './report.js'
import { addReviewCommand } from './review.js'

/** In the order of `--help`. Each loads its working code only when it runs. */
export const COMMANDS: ((program: Command) => void)[] = [
  addInitCommand,
  addCheckCommand,
  addPlanCommand,
  addReportCommand,
  addBaselineCommand,
  addCompareCommand,
  addMineCommand,
  addReviewCommand,
  addCalibrateCommand,
  addLangfuseCommand,
]
