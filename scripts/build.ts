// Writes dist/, apart from the type declarations. Bundled, because Node takes longer to find and link a hundred small
// modules than to run them, and every Vitest worker loads the package.
import { rmSync } from 'node:fs'
import { build } from 'rolldown'
import { SCRIPTS } from '../src/core/run-script.js'
import { buildPage } from './build-page.js'

const ENTRIES = { index: 'src/index.ts', config: 'src/config.ts', cli: 'src/cli/main.ts', ...SCRIPTS }

rmSync('dist', { recursive: true, force: true })
// One build for each entry: they run in different processes, and shared chunks would only mean more files to load.
await Promise.all(
  Object.entries(ENTRIES).map(([name, source]) =>
    build({
      input: { [name]: source },
      platform: 'node',
      external: /^[^./]/,
      preserveEntrySignatures: 'allow-extension',
      output: { dir: 'dist', chunkFileNames: `${name}/[name].js` },
    }),
  ),
)
await buildPage('dist/page.html')
