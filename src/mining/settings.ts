import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parse } from 'yaml'
import { type Categories, DEFAULT_CATEGORIES } from '../core/categories.js'
import { InputError, messageOf, SetupError } from '../core/errors.js'
import { isRecord } from '../core/options.js'
import { readText } from '../datasets/text.js'
import { type ChatModel, chatModelFromEnv, chatModelOf } from '../judge/chat-model.js'
import { numberSetting, setting } from '../judge/env.js'

/** The model in `modulePath`, else the one that `name` or `EVAL_JUDGE` names. `undefined` means rules. */
export async function chooseModel(
  name: string | undefined,
  modulePath: string | undefined,
): Promise<ChatModel | undefined> {
  if (modulePath !== undefined) return importModel(modulePath)
  const chosen = name ?? setting('EVAL_JUDGE')
  if (chosen === undefined || chosen.toLowerCase() === 'offline') return undefined
  const sampling = {
    temperature: numberSetting('EVAL_JUDGE_TEMPERATURE'),
    maxTokens: numberSetting('EVAL_JUDGE_MAX_TOKENS'),
  }
  return chatModelFromEnv(chosen, sampling, name === undefined ? 'EVAL_JUDGE' : '--model')
}

async function importModel(path: string): Promise<ChatModel> {
  const module = await import(pathToFileURL(resolve(path)).href).catch((error) => {
    const hint = error?.code === 'ERR_UNKNOWN_FILE_EXTENSION' ? ' This version of Node needs a .js or .mjs file.' : ''
    throw new SetupError(`--model-module ${path} cannot be loaded: ${messageOf(error)}.${hint}`)
  })
  const model = await (module.default ?? module.model)
  if (typeof model?.invoke !== 'function') {
    throw new SetupError(`--model-module ${path} must export a LangChain chat model, as its default or as "model".`)
  }
  return chatModelOf(model)
}

/** A JSON or YAML file of `name: description` replaces the default categories. */
export function readCategories(file: string | undefined): Categories {
  if (file === undefined) return DEFAULT_CATEGORIES
  const text = readText(file)
  let categories: unknown
  try {
    categories = parse(text)
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`)
  }
  const descriptions = isRecord(categories) ? Object.values(categories) : []
  if (descriptions.length === 0 || descriptions.some((description) => typeof description !== 'string')) {
    throw new InputError(`${file}: write each category as its name and a description, such as "plan: which tariff".`)
  }
  return categories as Categories
}
