import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { parseJsonMarkdown } from '@langchain/core/output_parsers'
import { perform, type Task } from './shared/task.js'

export interface Invoice {
  supplier?: string
  number?: string
  total?: number
  dueDate?: string
}

const DATE = /\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4}|\d{1,2} \p{L}+ \d{4}|\p{L}+ \d{1,2}, \d{4}/gu

export const readInvoice: Task = {
  prompt: `Read the invoice. Reply with one JSON object and nothing else:
{"supplier": "who sent it", "number": "its number", "total": the amount to pay as a number, "dueDate": "YYYY-MM-DD"}
dueDate is the last day to pay, not the day of issue. Work it out when the invoice gives only a term, such as 30 days.`,

  rule(text: string): string {
    const fromDueLabel = text.match(/(?:\bdue\b|pay by|оплатить до|срок оплаты).*/is)?.[0]
    const total = text.match(/.*(?:\btotal|amount due|итого|к оплате)\D*(\d[\d ,]*)[.,](\d\d)/is)
    return JSON.stringify({
      supplier: text.match(/(?:from|supplier|поставщик): (.+)/i)?.[1] ?? text.split('\n')[0],
      number: text.match(/(?:invoice|сч[её]т)\D*?([\p{L}-]*\d[\d/-]*)/iu)?.[1],
      total: total && Number(`${total[1]?.replace(/\D/g, '')}.${total[2]}`),
      // With no labelled date it takes the last one on the page, which may be the day of issue.
      dueDate: fromDueLabel?.match(DATE)?.[0] ?? text.match(DATE)?.at(-1),
    })
  },
}

export async function extractInvoice(text: string, model?: BaseChatModel): Promise<Invoice> {
  return parseJsonMarkdown(await perform(readInvoice, text, model), JSON.parse)
}
