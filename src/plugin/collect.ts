import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { createVitest } from 'vitest/node'
import type { CollectedSuite } from '../core/area.js'
import { DEFAULT_CONFIDENCE } from '../core/settings.js'
import { EVALS_CONFIG } from '../runs/layout.js'
import { isEvalFile } from './findings.js'
import { EVAL_FILE_NAME, readTasks } from './read-tasks.js'

/** Loads the suite as a run would, with every fixture read and checked, but runs no case. */
export async function collectAreas(root: string): Promise<CollectedSuite> {
  const config = existsSync(join(root, EVALS_CONFIG)) ? EVALS_CONFIG : undefined
  const vitest = await createVitest('test', { root, config, watch: false, reporters: [] })
  try {
    const specifications = await vitest.globTestSpecifications()
    const { unhandledErrors } = await vitest.collectTests(
      specifications.filter(
        ({ project, moduleId }) => project.getProvidedContext().evalbound || EVAL_FILE_NAME.test(moduleId),
      ),
    )
    const { areas, problems } = readTasks(vitest.state.getFiles().filter(isEvalFile), vitest.config.root)
    const settings = vitest.projects.map((project) => project.getProvidedContext().evalbound).find(Boolean)
    return {
      confidence: settings?.confidence ?? DEFAULT_CONFIDENCE,
      plans: areas.map(({ plan }) => plan),
      errors: [...problems, ...(unhandledErrors as Error[])].map(({ message }) => message),
    }
  } finally {
    await vitest.close()
  }
}
