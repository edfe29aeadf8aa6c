import type { ToolCall } from '@langchain/core/messages'
import { languageOf } from '../../shared/text.js'

const SKU = /\b[A-Z]{3}-\d{3}\b/gi
const ORDER = /\bSO-\d+/gi
const SERIAL = /\bSN\d+/gi
const EMPLOYEE = /(?:employee|сотрудник|табельн)\D{0,12}(\d+)/i
const QUANTITY = /(?<![\w-])\d+\b/
const RESERVE = /\b(reserve|hold|aside)\b|резервир|в резерв|отлож/i
const WAREHOUSES = { main: /\bmain\b|основн|главн/i, north: /\bnorth|северн/i, shop: /\bshop\b|магазин/i }
const MONTHS =
  'january|январ february|феврал march|март april|апрел may|ма[йяе] june|июн july|июл august|август september|сентябр october|октябр november|ноябр december|декабр'
    .split(' ')
    .map((names) => new RegExp(`(?<!\\p{L})(${names})`, 'iu'))

/** The calls for the records that a request names by their codes. */
export function lookups(request: string): ToolCall[] {
  const codes = (pattern: RegExp): string[] => [...new Set(request.toUpperCase().match(pattern))]
  const [skus, orders] = [codes(SKU), codes(ORDER)]
  const quantity = Number(request.match(QUANTITY)?.[0])
  if (RESERVE.test(request) && quantity && skus[0] && orders[0]) {
    return [{ name: 'reserve_stock', args: { sku: skus[0], quantity, order: orders[0] } }]
  }

  const warehouse = Object.entries(WAREHOUSES).find(([, name]) => name.test(request))?.[0]
  const employee = Number(request.match(EMPLOYEE)?.[1])
  const months = employee ? MONTHS.flatMap((name, index) => (name.test(request) ? [index + 1] : [])) : []
  return [
    ...skus.map((sku) => ({ name: 'get_stock', args: warehouse ? { sku, warehouse } : { sku } })),
    ...orders.map((order) => ({ name: 'get_order', args: { order } })),
    ...codes(SERIAL).map((serial) => ({ name: 'trace_serial', args: { serial } })),
    ...months.map((month) => ({ name: 'get_payslip', args: { employee, month } })),
  ]
}

/** Reads the tools' JSON back field by field. */
export function describeRecords(request: string, results: string[]): string {
  const isRussian = languageOf(request) === 'Russian'
  const rows = results.flatMap((result): object[] => JSON.parse(result))
  if (rows.length === 0) return isRussian ? 'Такой записи не нашлось.' : 'I found no such record.'
  const described = rows.map((row) => Object.entries(row).map(([field, value]) => `${field} ${value}`))
  return `${isRussian ? 'По данным учёта' : 'The records show'}: ${described.map((row) => row.join(', ')).join('; ')}.`
}
