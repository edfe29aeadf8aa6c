import { type Agent, type Judge, judgeFromEnv, loadEnv, offlineJudge } from 'evalbound'
import { exampleAgent } from '../agent/example-agent.js'

loadEnv()

// Replace the example with your own: any async function from input to text, langchainAgent(runnable), or
//   httpAgent({ url: 'http://localhost:8000/chat' })
export const agent: Agent<string> = exampleAgent

/** What your agent reads from disk. In watch mode, an edit there re-runs each area that is given this list. */
export const watch: string[] = ['agent']

/** The offline judge only compares words. Set EVAL_JUDGE to a model before you trust a gate. */
export const judge: Judge = process.env.EVAL_JUDGE ? judgeFromEnv() : offlineJudge()
