import { existsSync } from 'node:fs'
import { type Agent, httpAgent, type Judge, judgeFromEnv, offlineJudge } from 'evalbound'
import { exampleAgent } from '../agent/example-agent.js'

if (existsSync('.env')) process.loadEnvFile()
const { AGENT_URL, EVAL_JUDGE } = process.env

/** Put your own here: httpAgent({ url }), langchainAgent(runnable), or any async function from input to text. */
export const agent: Agent<string> = AGENT_URL ? httpAgent({ url: AGENT_URL }) : exampleAgent

/** The offline judge only compares words. Set EVAL_JUDGE to a model before you trust a gate. */
export const judge: Judge = EVAL_JUDGE ? judgeFromEnv() : offlineJudge()
