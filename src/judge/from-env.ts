import { SetupError } from '../core/errors.js'
import type { Judge } from '../core/judge.js'
import { numberSetting, setting } from './env.js'
import { llmJudge } from './llm/llm-judge.js'
import { offlineJudge } from './offline/offline-judge.js'

const SETTINGS = [
  'EVAL_JUDGE',
  'EVAL_JUDGE_TEMPERATURE',
  'EVAL_JUDGE_MAX_TOKENS',
  'EVAL_JUDGE_TIMEOUT',
  'EVAL_EMBEDDINGS',
  'EVAL_EMBEDDINGS_BASE_URL',
  'OPENAI_BASE_URL',
  'OPENAI_API_KEY',
]

let last: { settings: string; judge: Judge } | undefined

/** The judge that `EVAL_JUDGE` names: `offline` or a model. It is the same object while the settings stay the same. */
export function judgeFromEnv(): Judge {
  const settings = SETTINGS.map(setting).join('\n')
  if (last?.settings !== settings) last = { settings, judge: createJudge() }
  return last.judge
}

function createJudge(): Judge {
  const model = setting('EVAL_JUDGE')
  if (model === undefined) {
    throw new SetupError('No judge is set. Set EVAL_JUDGE to a model name or to "offline", or pass the `judge` option.')
  }
  if (model.toLowerCase() === 'offline') return offlineJudge()
  return llmJudge({
    model,
    temperature: numberSetting('EVAL_JUDGE_TEMPERATURE'),
    maxTokens: numberSetting('EVAL_JUDGE_MAX_TOKENS'),
    timeout: numberSetting('EVAL_JUDGE_TIMEOUT'),
  })
}
