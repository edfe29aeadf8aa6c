import { resolve } from 'node:path'
import type { Plugin } from 'vitest/config'
import type { Vitest } from 'vitest/node'
import { packagePath } from '../core/package-path.js'
import { literalPattern } from '../core/text.js'
import { CASES_AT_ONCE } from '../runner/channel.js'
import { DEFAULT_REPORTS_DIR } from '../runs/layout.js'
import { selectEvalsOnUnseenChanges } from './filters.js'
import { checkPluginOptions, type PluginOptions } from './options.js'
import { GateReporter } from './reporter.js'
import { shardByCase } from './shards.js'
import { watchDeclaredFiles } from './watch.js'

const PACKAGE_CODE = packagePath('dist/').replaceAll('\\', '/')
// Each project's config may load its own copy of this module, so the gate is found by a mark, not by its class.
const GATE = Symbol.for('evalbound.gate')

/** Adds the gate to a Vitest project. Under `test.projects`, give it to each project that holds eval files. */
export function evalbound(options: PluginOptions = {}): Plugin {
  checkPluginOptions(options)
  return {
    name: 'evalbound',
    config: () => ({
      // A linked copy lies outside node_modules, where Vite would transform it anew in every worker.
      test: {
        server: { deps: { external: [new RegExp(`^${literalPattern(PACKAGE_CODE)}.*\\.js$`)] } },
      },
    }),
    configResolved({ root, server }) {
      if (server.watch === null) return
      // The judge's cache alone can hold more files than a system lets one process watch.
      const reportsDir = resolve(root, options.reportsDir ?? DEFAULT_REPORTS_DIR)
      const ignored = [server.watch?.ignored ?? [], (path: string) => resolve(path) === reportsDir].flat()
      server.watch = { ...server.watch, ignored }
    },
    configureVitest({ vitest, project }) {
      project.config.maxConcurrency = Math.max(project.config.maxConcurrency, CASES_AT_ONCE)
      gateOf(vitest, options).addProject(project, options)
    },
  }
}

/** Added here rather than in the config, because `--reporter` replaces the configured reporters. */
function gateOf(vitest: Vitest, options: PluginOptions): GateReporter {
  const { reporters } = vitest.config
  const present = reporters.find((reporter) => GATE in reporter)
  if (present) return present as unknown as GateReporter

  const gate = Object.assign(new GateReporter(vitest, options), { [GATE]: true })
  // First, so that the other reporters see the failure that it records.
  reporters.unshift(gate)
  if (vitest.config.shard) shardByCase(vitest, (project) => gate.covers(project))
  if (vitest.config.changed || vitest.config.related)
    selectEvalsOnUnseenChanges(vitest, (project) => gate.covers(project))
  if (vitest.config.watch) watchDeclaredFiles(vitest)
  return gate
}
