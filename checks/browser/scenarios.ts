import assert from 'node:assert/strict'
import type { Page } from 'playwright-core'
import { markup } from './suites/markup.js'
import { checkLooks, follow, go, NARROW, sees, seesHeading, timeToUse } from './visit.js'

const USABLE_WITHIN_MS = 2000

export async function sample(page: Page, screenshots?: string): Promise<void> {
  await sees(page, /^PASS: /)
  await checkLooks(page, 'passing', screenshots)
  await follow(page, 'clarifying')
  await seesHeading(page, 'Confusion in clarifying_accuracy')
  await seesHeading(page, 'Cost and latency')
  await checkLooks(page, 'area', screenshots)
  await follow(page, 'clarifying_f1')
  await page.getByRole('table', { name: 'Matched questions' }).waitFor()

  await go(page, 'view=areas&area=rag')
  await go(page, 'view=cases&area=rag&show=ok')
  await page.locator('.case .claims blockquote').first().waitFor()
  await page.locator('.waterfall button').first().click()
  await sees(page, 'You are the support consultant')
  await checkLooks(page, 'case', screenshots)
}

export async function failing(page: Page, screenshots?: string): Promise<void> {
  await sees(page, /^FAIL: /)
  await sees(page, 'support: faithfulness regressed from the baseline')
  await sees(page, 'Look first at: lookup 100%.')
  await checkLooks(page, 'failing', screenshots)

  await go(page, 'view=areas&area=policies')
  await page.locator('.stale h3 a').first().click()
  await seesHeading(page, 'The reference may be stale')
  await go(page, 'view=overview')

  // 80 searches found nothing and one threw. The summary's own table of them stops at 50.
  await follow(page, '81 cases')
  await seesHeading(page, '81 cases')
  await seesHeading(page, 'ticket-7')
  await sees(page, 'the index timed out')
  await sees(page, "checks/browser/suites/failing.eval.ts -t ' ticket-7$'")
  await go(page, 'view=areas&area=support')
  await checkLooks(page, 'analysis', screenshots)
  await follow(page, 'lookup')
  await seesHeading(page, '81 cases')
  await follow(page, 'Remove the filter blamed on lookup')
  await seesHeading(page, '240 cases')
  await go(page, 'view=areas&area=support')
  await page.getByRole('row', { name: 'tag: chinese' }).getByRole('link').first().click()
  await seesHeading(page, '80 cases')
  await sees(page, '如何预留库存')

  await go(page, 'view=areas&area=features')
  await seesHeading(page, 'Variants')
  await follow(page, '3: expected no, got yes')
  await seesHeading(page, '2 cases')
  await page.getByLabel('Result').selectOption('Flaky')
  await seesHeading(page, 'feature-7')
  await page.reload()
  await seesHeading(page, '1 case')
  await follow(page, 'careful')
  await seesHeading(page, '0 cases')
  await page.goBack()
  await seesHeading(page, '1 case')
}

export async function keyboard(page: Page): Promise<void> {
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key, { delay: 30 })
  }
  await press('Tab', 'Tab', 'Tab', 'Enter')
  await seesHeading(page, '253 cases')
  for (const [query, count] of [
    ['ОТЧЕТ резерв', '80 cases'],
    ['预留 (20', '10 cases'],
    ['no such words', '0 cases'],
    ['ticket-11', '11 cases'],
  ] as const) {
    await page.getByRole('searchbox').blur()
    await press('/', 'ControlOrMeta+a')
    await page.keyboard.type(query)
    await seesHeading(page, count)
  }
  await press('Tab', 'Tab', 'Tab', 'Tab', 'b', 'b', 'Tab', 'ArrowDown')
  await seesHeading(page, 'ticket-110')
  await press('j', 'j', 'k')
  await seesHeading(page, 'ticket-111')
  await press('End')
  await seesHeading(page, 'ticket-119')

  await page.setViewportSize(NARROW)
  await press('Escape', 'Enter')
  await sees(page, 'Back to the list')
  await seesHeading(page, 'ticket-119')
  await press('Tab', 'Enter')
  await seesHeading(page, '11 cases')
  assert.match(await page.locator(':focus').innerText(), /ticket-119/)
}

const MARKED_FIELDS = [
  ...['area', 'id', 'group', 'tag', 'input', 'history', 'reference', 'key', 'expected', 'variant', 'judge', 'link'],
  ...['reply', 'context', 'tool', 'argument', 'question', 'step', 'step input', 'step output', 'error', 'problem'],
  ...['metric', 'reason', 'claim', 'claim reason', 'missed', 'expected question'],
]

export async function inertMarkup(page: Page): Promise<void> {
  let shown = ''
  const read = async (): Promise<void> => {
    for (const folded of await page.locator('.waterfall button, summary').all()) await folded.click()
    shown += await page.locator('#app').textContent()
    assert.equal(await page.locator('[data-markup], img, #app script, [href^="javascript"]').count(), 0)
    assert.equal(await page.evaluate('window.ran'), undefined)
  }
  await read()
  const inCase = (id: string): string => `view=cases&${new URLSearchParams({ area: markup('area'), case: markup(id) })}`
  for (const hash of ['view=areas', inCase('id'), inCase('second id'), inCase('id in the address')]) {
    await go(page, hash)
    await read()
  }
  const text = shown.replaceAll('\\"', '"')
  const lost = [...MARKED_FIELDS, 'id in the address'].filter((field) => !text.includes(markup(field)))
  assert.deepEqual(lost, [], `not shown as text: ${lost}`)
}

export async function cutShort(page: Page): Promise<void> {
  await sees(page, '500 cases in 1 area')
  await go(page, 'view=cases')
  await sees(page, 'this file may be damaged or cut short')
}

export async function large(page: Page, screenshots?: string): Promise<void> {
  const usableMs = await timeToUse(page, 'ЗАКАЗ n9997')
  await seesHeading(page, 'order-9997')
  console.log(`  loaded, searched and showing a case in ${usableMs} ms`)
  assert(usableMs < USABLE_WITHIN_MS)

  await page.getByRole('searchbox').clear()
  await seesHeading(page, '10,000 cases')
  await page.getByRole('button', { name: 'Next page' }).click()
  await sees(page, '101–200')
  await checkLooks(page, 'large', screenshots)
}
