/** The vowel that these names lose or change when they are declined. */
const STEMS: Record<string, string> = { павел: 'павл', лев: 'льв', любовь: 'любов' }

/** By the ending of the nominative: how many letters to drop, and the endings to add. The first match holds. */
const DECLENSIONS: [RegExp, number, string][] = [
  [/[сц]к(?:ий|ая|ой)$/, 2, 'ий ого ому им ом ая ой ую ие их'],
  [/(?:ов|ев|[иы]н)$/, 0, 'а у ым ом е ой ы ых'],
  [/(?:ов|ев)а$/, 1, 'ой у ы ых'],
  [/(?:ый|ой|ая)$/, 2, 'ого ому ым ом ой ую'],
  [/ия$/, 1, 'и ю ей'],
  [/а$/, 1, 'ы и е у ой ей'],
  [/я$/, 1, 'и е ю ей'],
  [/[йь]$/, 1, 'я ю ем е и ью'],
  [/[бвгджзклмнпрстфхцчшщ]$/, 0, 'а у ом ем е'],
]

/** A lower-case name in all its cases. A word that Russian does not decline comes back alone. */
export function russianForms(name: string): string[] {
  const [, dropped, endings] = DECLENSIONS.find(([ending]) => ending.test(name)) ?? []
  if (endings === undefined) return [name]
  const stem = STEMS[name] ?? name.slice(0, name.length - (dropped ?? 0))
  return [name, ...endings.split(' ').map((ending) => stem + ending)]
}

const LETTERS = new Map(
  'shch:щ sch:щ sky:ский skiy:ский skii:ский ski:ский zh:ж kh:х ts:ц ch:ч sh:ш yu:ю ya:я yo:е ay:ай ey:ей oy:ой a:а b:б c:к d:д e:е f:ф g:г h:х i:и j:й k:к l:л m:м n:н o:о p:п r:р s:с t:т u:у v:в w:в x:кс y:ы z:з'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
)

/** "petrov" as "петров": profiles are often in Latin letters while the chat is in Russian. */
export function inCyrillic(surname: string): string {
  return surname.replace(
    /sk(?:y|iy|ii|i)$|shch|sch|zh|kh|ts|ch|sh|y[uao]|[aeo]y(?![uao])|./g,
    (letters) => LETTERS.get(letters) ?? letters,
  )
}
