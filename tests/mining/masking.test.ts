import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createMasker, maskJson } from '../../src/mining/masking/masker.js'

const names = [
  'Пётр Кузнецов',
  'Айгуль Хабибуллина',
  'Ivan Shcherbakov',
  'Анна Склад',
  'Will Baker',
  'Zorblat',
  'neo_77',
  '王小明',
  '伟 张',
  '客服小李',
  '阳光',
  'Отдел продаж',
  'Олег Резерв',
]
const mask = createMasker({ names, texts: ['нужен резерв, резерв не виден', 'the baker and the baker'] })

describe('masks', () => {
  test.each([
    ['Передайте Петру Кузнецову, что я ждал Кузнецова', 'Передайте [name], что я ждал [name]'],
    ['спасибо петр, говорил с кузнецовым', 'спасибо [name], говорил с [name]'],
    ['Спросите у Айгуль или у Хабибуллиной', 'Спросите у [name] или у [name]'],
    ['передайте айгуль привет', 'передайте [name] привет'],
    ['Это к Щербакову', 'Это к [name]'],
    ['Звонила Мария Сергеевна Лисицына вчера', 'Звонила [name] вчера'],
    ['Ответственный: Гринберг А.В., подпись И. П. Сорокин', 'Ответственный: [name], подпись [name]'],
    ['документ провёл Сидоров', 'документ провёл [name]'],
    ['с Павлом и Наташей', 'с [name] и [name]'],
    ['Вера, добрый день! Передайте Роману', '[name], добрый день! Передайте [name]'],
    ['пароль: Ромашка123, pwd qwe123456', 'пароль: [secret] pwd [secret]'],
    ['пароль от базы qwe12345', 'пароль от базы [secret]'],
    ['the password for my account is hunter22', 'the password for my account is [secret]'],
    ['Bearer eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln', 'Bearer [secret]'],
    ['8.916.123.45.67 или 916 1234567', '[phone] или [phone]'],
    ['Меня зовут Дильназ', 'Меня зовут [name]'],
    ['ИВАНОВ ИВАН ИВАНОВИЧ', '[name]'],
    ['Will Baker said so. Ask John McAllister', '[name] said so. Ask [name]'],
    ["zorblat: see neo_77 and Zorblat's log", "[name]: see [name] and [name]'s log"],
    ['请联系王小明或张伟，小明不在就找小李', '请联系[name]或[name]，[name]不在就找[name]'],
    ['陈先生您好，我叫刘芳', '[name]先生您好，我叫[name]'],
    ['пишите @ivan_petrov или t.me/ivan_petrov', 'пишите [handle] или t.me/[handle]'],
    ['微信号：zhang_wei88，QQ 123456789', '微信号：[handle]，QQ [handle]'],
    ['a.b+c@mail.example.org, почта@пример.рф.', '[email], [email].'],
    ['邮箱是li.na@example.cn请回复', '邮箱是[email]请回复'],
    ['пароль: Qwerty123', 'пароль: [secret]'],
    ['ИНН 7712345678, ИНН/КПП 7712345678/771201001', 'ИНН [tax number], ИНН/КПП [tax number]'],
    ['контрагент 7712345671 и 771234567859', 'контрагент [tax number] и [tax number]'],
    ['112-233-445 95 или 11223344595', '[tax number] или [tax number]'],
    ['паспорт 45 10 № 123456', 'паспорт [id number]'],
    ['身份证11010519491231002X，税号91110000MA01ABCD2X', '身份证[id number]，税号[tax number]'],
    ['是110105194912310021吗', '是[id number]吗'],
    ['4111 1111 1111 1111 или 4111111111111111', '[card] или [card]'],
    ['карта 2200123412341235', 'карта [card]'],
    ['р/с 40702810400000012345, DE89 3704 0044 0532 0130 00', 'р/с [account], [account]'],
    ['my ssn is 078-05-1120', 'my ssn is [tax number]'],
    ['89001234567,89007654321', '[phone],[phone]'],
    ['С уважением,\nЧулпан Шарипова\nООО Вектор', 'С уважением,\n[name]\nООО Вектор'],
    ['Иванов не зашёл. Гарипова и Саакян тоже', '[name] не зашёл. [name] и [name] тоже'],
    ['Клиент Гурген Ашотович ждёт', 'Клиент [name] ждёт'],
    ['Саш, глянь. Лен, ты тут? Танюша ждёт', '[name], глянь. [name], ты тут? [name] ждёт'],
    ['Игорь Подскажите, Мария Excel не видит', '[name] Подскажите, [name] Excel не видит'],
    ["Hi Deepak, this is Siobhan O'Connor from Acme", 'Hi [name], this is [name] from Acme'],
    ["I'm Xavier Okonkwo.\nBest regards,\nNgozi", "I'm [name].\nBest regards,\n[name]"],
    ['仓管员陈志强和孙丽华没有权限，收货人：欧阳娜娜', '仓管员[name]和[name]没有权限，收货人：[name]'],
    ['我叫李娜请问怎么开票', '我叫[name]请问怎么开票'],
    ['小王说老赵和刘会计在等，我姓郭', '小[name]说老[name]和[name]会计在等，我姓[name]'],
    ['加我微信 lina_2024，账号 zhangwei 密码：woaini', '加我微信 [handle]，账号 [handle] 密码：[secret]'],
    ['логин buh.kzn, пароль: солнышко', 'логин [handle], пароль: [secret]'],
    ['пароль 4821, cvv 123, код из смс 482913', 'пароль [secret], cvv [secret], код из смс [secret]'],
    ['/reset?token=9f8e7d6c5b4a39281706f5e4&to=b%40example.com', '/reset?token=[secret]&to=[email]'],
    ['postgres://app:opensesame@db/shop', 'postgres://app:[secret]@db/shop'],
    ['C:\\Users\\okonkwo\\Desktop', 'C:\\Users\\[handle]\\Desktop'],
    ['my cell is 4155550134', 'my cell is [phone]'],
    ['серия 4510 номер 123456, на счёт 4111111111111111', 'серия [id number], на счёт [card]'],
  ])('%s', (text, masked) => expect(mask(text)).toBe(masked))

  test.each([
    '+7 (900) 123-45-67',
    '+79001234567',
    '8 900 123 45 67',
    '8(900)1234567',
    '8-900-123-45-67',
    '89001234567',
    '900 123‑45‑67',
    '9001234567',
    '(4852) 12-34-56',
    '123-45-67',
    '8 900 1234567',
    '+1 202 555 0100',
    '(202) 555-0100',
    '202.555.0100',
    '+44 20 7946 0958',
    '07700 900123',
    '13812345678',
    '138 1234 5678',
    '+86 138-1234-5678',
    '010-12345678',
    '(0571) 8888 6666',
    '8 777 123 45 67',
    '87015550142',
    '１３８１２３４５６７８',
  ])('the phone %s', (phone) => {
    expect(mask(`вот ${phone}. Жду`)).toBe('вот [phone]. Жду')
    expect(mask(`打${phone}找我`)).toBe('打[phone]找我')
  })
})

test.each([
  'Версия 8.3.24.1548, конфигурация 11.5.17.122, Chrome 120.0.6099.109',
  'Заказ № 0000-000123 от 12.03.2024 в 14:30, накладная УТ-00012345, счёт 00000001234',
  'заказ 9001234567, order #7712345671, 订单号13812345678, штрихкод 4601234567893',
  '2024-03-12 14:30:00 +0300, 2024-03-12T14:30:00+03:00, 12/03/2024, 2021 2022 2023 2024',
  'Сумма 1 500 000,00 руб., остаток +1 250 000, 192.168.100.254:8080, ошибка 0x80070005',
  'На телефоне версия 8.3.24.1548, в телефоне с 12.03.2024 не работает',
  'Люди, помогите: у людей не открывается вики, семена не списываются в MS Excel',
  'npm i @types/node vitest@4.1.2',
  'Склад закрыт. Резерв не виден в отделе продаж, одна надежда на роман с базой',
  'Вера в успех есть. Основной склад в Ростове, отчёт Остатки Товаров, Иннокентьевская улица',
  'Will it work? Mark the bill as paid, the max is 5. The baker will do it',
  '阳光很好，谢谢经理，如何提高工作效率',
  'забыл пароль, password reset does not work',
  'Откройте вкладку Заказов, выберите склад Ростов, доставка через Харьков, офис во Владимире',
  'Готова выгрузка? Снова сбой. Добрый день, Коллеги! С уважением, Служба поддержки',
  'ячейка 101-02-03, счёт-фактура 123-45-67, на телефоне код ошибки 100234, 手机端报错 100023',
  'Order #123-45-6789, PO 450-123-4567, part number 555-123-4567, logo@2x.png',
  '联系人高级设置在哪里，我是高级版，我是江苏的，大小张数，一张海报，本周明细，高亮显示',
  'Hi Team, login: failed. Password: incorrect\nлогин Google, 账号 admin, 微信SDK, pass --max=1024',
  '550e8400-e29b-41d4-a716-446655440000',
])('keeps %s', (text) => expect(mask(text)).toBe(text))

test('finds a phone between any two words, and masking twice changes nothing', () => {
  const word = fc.stringMatching(/^[a-zа-я一-龥]{0,8}$/u)
  const digits = fc.stringMatching(/^[0-9]{9}$/)
  fc.assert(
    fc.property(word, digits, word, (before, number, after) => {
      const masked = mask(`${before} +79${number} ${after}`)
      expect(masked).not.toContain(number)
      expect(mask(masked)).toBe(masked)
    }),
    { seed: 6 },
  )
})

test("spares the words that it is told to, and the domain of a sender's address", () => {
  const heard = []
  const sparing = createMasker({
    names: ['Анна Битрикс', 'xavi@gmail.com'],
    keep: ['битрикс'],
    onName: (word) => heard.push(word),
  })
  expect(sparing('У Анны в Битриксе нет писем от Xavi из Gmail')).toBe(
    'У [name] в Битриксе нет писем от [name] из Gmail',
  )
  expect(heard).toEqual(['Анны', 'Xavi'])
})

test('masks a name that it is given, however the texts use it', () => {
  const told = createMasker({
    names: ['김민준'],
    certainNames: ['Baker', '阳光'],
    texts: ['baker, baker, 김민준 김민준'],
  })
  expect(told('ask baker or 김민준 or 阳光')).toBe('ask [name] or [name] or [name]')
})

test('masks a JSON value, reading field names as labels', () => {
  const trace = {
    first_name: 'Xavi',
    tool: { name: 'find', args: { inn: 7712345678, qty: 5, to: ['a@example.org'] } },
    'b@example.org': 1,
    'c@example.org': null,
  }
  expect(maskJson(trace, mask)).toEqual({
    first_name: '[name]',
    tool: { name: 'find', args: { inn: '[tax number]', qty: 5, to: ['[email]'] } },
    '[email]': 1,
    '[email] 4': null,
  })
})

test('a JSON field tells a password or the name of a person', () => {
  const call = { db_password: 'correcthorse', customer: { name: 'Frobnia Wex' }, item: { name: 'Drill' } }
  expect(maskJson(call, mask)).toEqual({ ...call, db_password: '[secret]', customer: { name: '[name]' } })
})

test.each(['забыл пароль от 1С:Склад', 'the password for version 8.3.24 fails', 'пароль неверный'])(
  'what follows the word password is not always one: %s',
  (text) => expect(mask(text)).toBe(text),
)
