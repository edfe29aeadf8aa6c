import { type StructuredToolInterface, tool } from '@langchain/core/tools'
import { z } from 'zod'
import { ArticleRetriever } from './knowledge-base.js'
import { ORDERS, PAYSLIPS, SERIALS, STOCK } from './records.js'

const retriever = new ArticleRetriever()

const sku = z.string().describe('Item code, such as ABC-123')
const order = z.string().describe('Sales order number, such as SO-1234')

/** The rows that hold every given value, as JSON. */
function lookUp(rows: Record<string, unknown>[], values: Record<string, unknown>): string {
  return JSON.stringify(rows.filter((row) => Object.entries(values).every(([field, value]) => row[field] === value)))
}

export const tools: StructuredToolInterface[] = [
  tool(
    async ({ query }, config) => {
      const articles = await retriever.invoke(query, config)
      return articles.map((article) => article.pageContent).join('\n\n')
    },
    {
      name: 'search_articles',
      description: 'Search the knowledge base for how the program works and what it cannot do',
      schema: z.object({ query: z.string() }),
    },
  ),
  tool((args) => lookUp(STOCK, args), {
    name: 'get_stock',
    description: 'Free and reserved stock of an item, in one warehouse or in all',
    schema: z.object({ sku, warehouse: z.enum(['main', 'north', 'shop']).optional() }),
  }),
  tool((args) => lookUp(ORDERS, args), {
    name: 'get_order',
    description: 'Status, total and payment of a sales order',
    schema: z.object({ order }),
  }),
  // It changes no record, so that no case depends on those that ran before it.
  tool((args) => JSON.stringify([{ ...args, status: 'reserve requested' }]), {
    name: 'reserve_stock',
    description: 'Ask the warehouse to reserve an item for a sales order',
    schema: z.object({ sku, quantity: z.number(), order }),
  }),
  tool((args) => lookUp(SERIALS, args), {
    name: 'trace_serial',
    description: 'Where the unit with a serial number is, or on which order it was sold',
    schema: z.object({ serial: z.string().describe('Such as SN12345') }),
  }),
  tool((args) => lookUp(PAYSLIPS, args), {
    name: 'get_payslip',
    description: "An employee's gross and net pay for a month",
    schema: z.object({ employee: z.number().describe('Employee number'), month: z.number().describe('1 to 12') }),
  }),
]
