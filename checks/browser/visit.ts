import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { type Browser, chromium, type Page } from 'playwright-core'

export const WIDE = { width: 1280, height: 800 }
export const NARROW = { width: 375, height: 740 }

export function launch(): Promise<Browser> {
  const dirs = process.env.PATH?.split(delimiter) ?? []
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => dirs.map((dir) => join(dir, name)))
    .find(existsSync)
  assert(executablePath, 'Chromium is not on PATH. On Debian: apt-get install chromium')
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
}

/** Drives a report from disk with the network off. Any error, policy violation or further request fails the check. */
export async function visit(browser: Browser, file: string, drive: (page: Page) => Promise<void>): Promise<void> {
  const url = pathToFileURL(file).href
  const context = await browser.newContext({ viewport: WIDE, offline: true, locale: 'en-US' })
  const page = await context.newPage()
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(String(error.stack)))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => !request.url().startsWith(url) && faults.push(`request for ${request.url()}`))
  try {
    await page.goto(url)
    await drive(page)
  } finally {
    await context.close()
    assert.deepEqual(faults, [])
  }
}

export async function go(page: Page, hash: string): Promise<void> {
  await page.goto(`${page.url().split('#')[0]}#${hash}`)
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))')
}

export const follow = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('link', { name, exact: true }).first().click()

export const sees = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByText(text).filter({ visible: true }).first().waitFor()

export const seesHeading = (page: Page, name: string): Promise<void> =>
  page.getByRole('heading', { name, exact: true }).waitFor()

/** In light and dark, wide and narrow: axe finds nothing, and the page does not scroll sideways. */
export async function checkLooks(page: Page, name: string, screenshots: string | undefined): Promise<void> {
  await page.evaluate(axe.source)
  for (const [colorScheme, viewport] of [
    ['dark', WIDE],
    ['dark', NARROW],
    ['light', WIDE],
  ] as const) {
    const label = `${name}-${colorScheme}-${viewport.width}`
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize(viewport)
    if (screenshots) await page.screenshot({ path: join(screenshots, `${label}.png`), fullPage: true })
    const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })')
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)
    assert.deepEqual(found, [], `${label}\n${found.join('\n')}`)
    assert(
      (await page.evaluate<number>('document.documentElement.scrollWidth')) <= viewport.width,
      `${label} is too wide`,
    )
  }
}

/** Milliseconds from opening the file to showing the one case that `query` finds. The best of three, as CI is noisy. */
export async function timeToUse(page: Page, query: string): Promise<number> {
  const [url] = page.url().split('#')
  const times: number[] = []
  while (times.length < 3) {
    await page.goto('about:blank')
    await page.goto(`${url}#view=cases`)
    await page.locator('#search').fill(query)
    await page.locator('.case-list h2:text-is("1 case")').waitFor()
    times.push(await page.evaluate<number>('new Promise(requestAnimationFrame).then(() => performance.now())'))
  }
  return Math.round(Math.min(...times))
}
