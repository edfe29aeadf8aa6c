// checks/judge-accuracy.ts with the small open model as the judge.
// Usage: npx tsx checks/real-model-accuracy.ts <folder made by real-model/prepare.sh> <data folder> <rows per set>
import { serveModels } from './real-model/llama-server.js'

const [dir] = process.argv.splice(2, 1)
Object.assign(process.env, await serveModels(dir))
await import('./judge-accuracy.js')
