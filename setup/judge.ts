import { type Judge, judgeFromEnv, offlineJudge } from 'evalbound'
import { EVAL_JUDGE } from './env.js'

/** evalbound never falls back to the offline judge, so the sample chooses it here. */
export const judge: Judge = EVAL_JUDGE ? judgeFromEnv() : offlineJudge()
