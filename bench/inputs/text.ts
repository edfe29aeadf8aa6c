import { seededRandom } from '../../src/stats/random.js'

const WORDS = [
  'invoice order reserve warehouse payment report supplier contract discount delivery balance serial account transfer',
  'счёт заказ резерв склад оплата отчёт поставщик договор скидка доставка остаток партия клиент перевод',
  '发票 订单 预留 仓库 付款 报告 供应商 合同 折扣 交货 余额 序列号 客户 转账',
].map((words) => words.split(' '))

export interface Writer {
  statement(): string
  question(): string
}

/** Seeded sentences. Seeds take English, Russian and Chinese in turn. */
export function writer(seed: number): Writer {
  const random = seededRandom(seed)
  const language = seed % WORDS.length
  const words = WORDS[language] ?? []
  const pick = (): string => words[Math.floor(random() * words.length)] ?? ''
  const number = (): number => 1 + Math.floor(random() * 900)
  const statements = (a: string, b: string, c: string, n: number): string[] => [
    `The ${a} of each ${b} stays in the ${c} for ${n} days.`,
    `Каждый ${a} и ${b} хранится в разделе ${c} ${n} дней.`,
    `每个${a}的${b}在${c}中保留${n}天。`,
  ]
  const questions = (a: string, b: string, n: number): string[] => [
    `Which ${a} do you use for ${b} ${n}?`,
    `Какой ${a} вы указали в документе ${b} ${n}?`,
    `您在${b}${n}中使用哪个${a}？`,
  ]
  return {
    statement: () => statements(pick(), pick(), pick(), number())[language] ?? '',
    question: () => questions(pick(), pick(), number())[language] ?? '',
  }
}
