import { readFileSync } from 'node:fs'
import { HumanMessage, SystemMessage } from '@langchain/core/messages'
import { describe, expect, test } from 'vitest'
import { createConsultant } from '../../agent/consultant/index.js'
import { consult } from '../../agent/consultant/rules/index.js'
import { RuleBasedModel } from '../../agent/shared/rule-based-model.js'

const PROMPT = readFileSync(new URL('../../agent/consultant/prompt.md', import.meta.url), 'utf8')

const converse = async (request, rules) =>
  (await createConsultant(new RuleBasedModel(rules)).invoke({ messages: [new HumanMessage(request)] })).messages

const replyUnder = async (prompt, request) =>
  (await converse(request, ([, ...turns]) => consult([new SystemMessage(prompt), ...turns]))).at(-1).text

describe('the rule-based model follows the prompt', () => {
  test('it stops asking a question whose section is removed', async () => {
    const request = 'Opening the item list is slow'
    expect(await replyUnder(PROMPT, request)).toContain('browser or the thin client')
    expect(await replyUnder(PROMPT.replace(/### Technical[^#]*/, ''), request)).not.toContain('?')
  })

  test('it keeps to the limit on sentences', async () => {
    const request = 'Tell me about labels'
    expect((await replyUnder(PROMPT, request)).match(/\.( |$)/g)).toHaveLength(2)
    expect((await replyUnder(PROMPT.replace('at most 2', 'at most 1'), request)).match(/\.( |$)/g)).toHaveLength(1)
  })

  test('it uses the phrases of the language, also in a file saved with CRLF', async () => {
    const prompt = PROMPT.replace('Russian: Нет.', 'Russian: Увы, нет.').replaceAll('\n', '\r\n')
    expect(await replyUnder(prompt, 'Есть ли вебхуки?')).toMatch(/^Увы, нет\. Вебхуков нет/)
  })
})

describe('the tool loop', () => {
  test('hands a bad call back to the model', async () => {
    const badCalls = [
      { name: 'get_weather', args: {} },
      { name: 'get_stock', args: { sku: 7 } },
    ]
    const messages = await converse('Hello', (turns) => (turns.length === 2 ? badCalls : 'Sorry.'))
    expect(messages.slice(2).map(({ text }) => text)).toEqual([
      expect.stringContaining('no tool named get_weather'),
      expect.stringContaining('did not match expected schema'),
      'Sorry.',
    ])
  })

  test('gives up on a model that never answers', async () => {
    const forever = () => [{ name: 'get_order', args: { order: 'SO-1' } }]
    await expect(converse('Hello', forever)).rejects.toThrow('No answer after 5 turns')
  })
})
