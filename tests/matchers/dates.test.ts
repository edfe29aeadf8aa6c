import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { dateAccuracy, findDates } from '../../src/metrics/dates/date-accuracy.js'
import { graded, spanOf } from './support.js'

const MARCH_5 = { year: 2024, month: 3, day: 5 }

afterEach(() => vi.unstubAllEnvs())

test.each([
  '2024-03-05',
  '2024/3/5',
  '2024.03.05',
  'Due 2024-03-05T23:30:00-08:00.',
  '{"total":"1,200.50","due":"2024-03-05"}',
  'March 5, 2024',
  'Tue, Mar. 5th 2024 at 11 pm PST',
  'the 5th of March, 2024',
  'this 5th day of March 2024',
  '05-MAR-2024',
  '5-Mar-24',
  'Items: 12\nMarch 5, 2024',
  '| 12 | March 5,2024 | 30 |',
  'Invoice 12 March 5, 2024',
  'Line 3 may be due on 5 March 2024',
  '5 March 2024 10:30',
  '2024 Mar 5',
  'Due **5 March** 2024',
  'Due on 5 March 2024, 30 days after issue; you may pay tomorrow or on Friday.',
  'Invoice 17 - 5 March 2024',
  'Invoice INV-2024-02-11 is due 2024-03-05',
  'Due 5 March 2024 (05/03/2024). Pay by 5 March.',
  '05.03.2024',
  'до 05.03.24г.',
  '5 марта 2024 года',
  'срок — 5-го марта 2024г.',
  '«05» марта 2024 г.',
  '5\u00a0мар. 2024',
  'пятое марта 2024',
  'Счёт № 12 от 5 марта 2024',
  'В версии 8.3.24 (8.3.24.1500) срок 05.03.2024, тел. 123-45-67, 45-67-89',
  '付款截止日期是2024年3月5日。',
  '2024 年 03 月 05 号',
  '二〇二四年三月五日',
  '２０２４－０３－０５',
  '截止2024-03-05，请付款',
])('%s is 5 March 2024', (text) => {
  expect(dateAccuracy(text, MARCH_5)).toEqual({ value: 1, reason: 'gives 2024-03-05' })
})

test.each([
  ['2024-03-06', 'gives 2024-03-06; expected 2024-03-05'],
  ['5 March 2023', 'gives 2023-03-05'],
  ['03.05.2024', 'gives 2024-05-03'],
  ['5 March', 'no year'],
  ['March 2024', 'gives no date'],
  ['tomorrow', 'gives no date'],
  ['', 'empty'],
  ['Issued 4 February 2024, due 5 March 2024', 'several dates: 2024-02-04, 2024-03-05'],
  ['2024-03-05, или 6 марта', 'several dates'],
  ['2024-03-05/2024-03-09', 'several dates'],
  ['01.03.2024-05.03.2024', 'several dates'],
  ['2024-03-05-2024-03-09', 'several dates'],
  ['6 or 5 March 2024', 'several dates'],
  ['2024-03-05 or 2024-02-30', 'no such day'],
  ['4 or 5 March 2024', 'several dates'],
  ['March 5-7, 2024', 'several dates'],
  ['с 1 по 5 марта 2024', 'several dates'],
  ['2024年3月5日或6日', 'several dates'],
  ['05/03/2024', '(2024-03-05 or 2024-05-03): set the option order'],
])('%s is a miss', (text, reason) => {
  expect(dateAccuracy(text, MARCH_5)).toEqual({ value: 0, reason: expect.stringContaining(reason) })
})

test('day and month are never guessed', async () => {
  await expect('01/02/2024').toHaveDate('2024-02-01', { order: 'day-first' })
  await expect('01/02/2024').toHaveDate('2 января 2024', { order: 'month-first' })
  await expect('13/02/2024, that is 02/13/2024').toHaveDate('2024-02-13')
  await expect(expect('2024-02-01').toHaveDate('01/02/2024')).rejects.toThrow('may be 2024-02-01 or 2024-01-02')
  for (const wrong of ['2024-02-30', '31 April 2024', '5 March', 'soon', 20240305, undefined]) {
    await expect(expect('2024-02-01').toHaveDate(wrong)).rejects.toThrow('must be one real date')
  }
})

test('a Date means the day that it was built from, in any time zone', async () => {
  for (const zone of ['Pacific/Kiritimati', 'America/Los_Angeles', 'UTC']) {
    vi.stubEnv('TZ', zone)
    await expect('5 March 2024').toHaveDate(new Date('2024-03-05'))
    await expect('5 марта 2024').toHaveDate(new Date(2024, 2, 5))
    await expect(expect('').toHaveDate(new Date('2024-03-05T22:15Z'))).rejects.toThrow('time zone')
  }
})

test("a step's fields are read one by one", async () => {
  const { values } = await graded(() =>
    expect(spanOf('extract', { number: 4, due: '5 March 2024' })).toHaveDate('2024-03-05'),
  )
  expect(values).toEqual({ 'extract.date_accuracy': 1 })
})

test('any day, as Intl writes it in three languages, is read back', () => {
  const styles = [
    ['ru', 'short'],
    ...['en-US', 'en-GB', 'ru', 'zh-CN', 'zh-TW'].flatMap((locale) => [
      [locale, 'medium'],
      [locale, 'full'],
    ]),
  ]
  const formats = styles.map(([locale, dateStyle]) => new Intl.DateTimeFormat(locale, { dateStyle, timeZone: 'UTC' }))
  const days = fc.date({ min: new Date('1950-01-01'), max: new Date('2099-12-31'), noInvalidDate: true })
  fc.assert(
    fc.property(days, fc.constantFrom(...formats), (date, format) => {
      const day = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() }
      expect(findDates(format.format(date)), format.format(date)).toMatchObject([{ readings: [day] }])
    }),
    { seed: 1, numRuns: 600 },
  )
})

test('a second date in short form is a miss, and a number after "or" is not', async () => {
  for (const hedge of [
    '5 March 2024 or 2025',
    'March 5, 2024 or the 6th.',
    '05.03.2024 или 06.03',
    '2024-03-05/06',
    '01.03–05.03.2024',
    'с 1 по 05.03.2024',
  ]) {
    await expect(expect(hedge).toHaveDate('2024-03-05')).rejects.toThrow('several dates')
  }
  await expect('Pay by 5 March 2024 or 2.5% is added').toHaveDate('2024-03-05')
  await expect('5 March 2024 or 05.03.2024').toHaveDate('2024-03-05')
})
