import { evalCases } from 'evalbound'
import { describe, expect } from 'vitest'
import { extractInvoice, type Invoice } from '../agent/invoice.js'
import { onModel } from '../setup/model.js'

const EXACT_FIELDS = ['supplier', 'number', 'total'] as const

describe('invoice', () => {
  evalCases(
    {
      from: 'fixtures/invoice.jsonl',
      agent: onModel(extractInvoice),
      thresholds: { date_accuracy: 0.6, other_fields: 0.8 },
    },
    async ({ reply, expected, score }) => {
      const invoice: Invoice = JSON.parse(reply.text)
      await expect(String(invoice.dueDate)).toHaveDate(expected.dueDate, { order: 'day-first' })

      const wrong = EXACT_FIELDS.filter((field) => invoice[field] !== expected[field])
      const reason = wrong.map((field) => `${field} is ${invoice[field]}, not ${expected[field]}`).join('; ')
      score('other_fields', 1 - wrong.length / EXACT_FIELDS.length, reason)
    },
  )
})
