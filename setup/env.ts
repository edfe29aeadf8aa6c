import { config } from 'dotenv'

config({ quiet: true })

export const { EVAL_AGENT_MODEL, EVAL_JUDGE } = process.env
