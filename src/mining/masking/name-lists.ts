const list = (words: string): string[] => words.trim().split(/\s+/)

/** Common given names that are no other word, so they are masked even when nobody in the export bears them. */
export const GIVEN_NAMES = list(`
  александр алексей анатолий андрей антон аркадий арсений артем артур богдан борис вадим валентин валерий василий
  виктор виталий владимир владислав влад вячеслав геннадий георгий глеб григорий давид даниил данил денис дмитрий
  евгений егор иван игорь ильдар илья кирилл константин леонид максим марат матвей михаил никита николай олег павел
  петр ринат родион руслан рустам семен сергей станислав стас степан тимофей тимур федор филипп эдуард юрий яков ярослав
  александра алена алина алиса алла анастасия ангелина анна антонина валентина валерия варвара вероника виктория галина
  гульнара дарья диана евгения екатерина елена елизавета жанна зинаида зоя инна ирина карина кристина ксения лариса
  лидия людмила маргарита марина мария надия наталья наталия нина оксана олеся ольга полина раиса регина светлана софья
  тамара татьяна ульяна эльвира юлия яна
  саша леша алеша андрюша боря вася витя володя вова гриша дима женя ваня миша паша петя сережа федя юра
  настя аня вика галя даша катя лена лиза ира ксюша люда маша наташа оля таня юля
  саня серега димон леха андрюха анечка анюта иришка катюша леночка маришка машенька настенька олечка танюша юлечка
  азамат айрат арам армен ахмед ашот ильнур ильшат магомед мурат наиль нурлан рамиль рашид ренат тигран шамиль
  айгуль альбина альфия гузель гульназ динара зарина зульфия лейла мадина фатима эльмира

  aaron adam alan albert alice amanda amy andrew angela ann anna anne anthony barbara benjamin betty brian carlos
  catherine charles charlotte chris christopher daniel david deborah dennis donald dorothy edward elizabeth emily emma
  eric gary george gregory hannah helen henry jacob james jane janet jason jeff jeffrey jennifer jessica jim joe john
  jonathan jose joseph joshua juan julia justin karen kate kenneth kevin kimberly larry laura linda lisa lucy margaret
  maria mary matthew melissa michael michelle mike mohammed nancy nicholas nicole olivia patricia patrick paul peter
  priya rachel raj rebecca richard robert ronald ryan samuel sandra sarah scott sharon sophia stephanie stephen steve
  steven susan thomas timothy william
  alex alexander aleksandr alexey aleksey andrey anton artem boris denis dmitry dmitriy evgeny igor ilya ivan kirill
  mikhail nikita nikolay oleg pavel sergey sergei vladimir yuri anastasia daria ekaterina elena irina ksenia natalia
  natalya olga svetlana tatiana tatyana yulia
`)

/** The commonest Russian surnames that are no other word. Their endings alone prove little: «Иванов», «заказов». */
export const SURNAMES = list(`
  иванов смирнов кузнецов попов васильев петров соколов михайлов новиков федоров морозов волков алексеев лебедев семенов
  егоров павлов козлов степанов николаев орлов андреев макаров никитин захаров зайцев соловьев борисов яковлев григорьев
  романов воробьев сергеев кузьмин фролов александров дмитриев гусев киселев ильин максимов поляков сорокин виноградов
  ковалев белов медведев антонов тарасов жуков баранов филиппов комаров давыдов беляев герасимов богданов осипов сидоров
  матвеев титов марков миронов крылов куликов карпов власов мельников денисов гаврилов тихонов казаков афанасьев данилов
  савельев тимофеев фомин чернов абрамов мартынов ефимов федотов щербаков назаров калинин исаев чернышев быков маслов
`)

/** Short names as they are said to someone's face: «Саш, глянь». */
export const VOCATIVES = list(
  'саш сань леш миш паш дим вань вить вов жень серег коль ань вик даш кать лен лиз люд маш насть наташ оль тань юль ксюш',
)

/** Given names that are also ordinary words or places, or share an inflected form with one. */
export const WORD_NAMES = list(`
  вера надежда любовь роман лев марк слава лилия роза майя мила света надя люба рома коля толя костя соня тема софия макс
  bill bob carol dawn faith frank grace hope jack joy mark matt max nick pat ray rob rose sam sue tim tom victoria will ben dan
`)

/** Inflected forms of the given names above that are also words: "Вики" and "вики", "Семёна" and "семена". */
export const WORD_FORMS = list('вики жене жени семена машу пашу лени кати борю максима')

/** Inflected forms that are next to never the name. */
export const NOT_NAMES = list('люди людей владимире')

/** Parts of display names that name a role, a company or a product rather than a person. */
export const ROLE_WORDS = new Set(
  list(`
  account admin agent anonymous billing bot channel chat client company customer deleted dev developer guest group help
  helpdesk inc info llc ltd manager member official operator sales service shop staff store support team tech test user
  visitor the and for from via not
  аккаунт админ администратор ао бот бухгалтер бухгалтерия гость группа директор зао ип канал клиент компания
  консультант магазин менеджер ооо оператор отдел офис поддержка поддержки пользователь посетитель программист продаж
  работа сервис склад служба сотрудник специалист тест техническая техподдержка удаленный участник чат для
`),
)

/** Words that stand where a name might: after a greeting, or after another name. */
export const COURTESIES = new Set(
  list(`
  all again everybody everyone folks friends guys hello hi madam mr mrs ms dr please sir sorry thanks there world
  всем господа девочки девушка добрый доброе друзья коллеги пожалуйста привет ребята спасибо уважаемые
`),
)

/** Leaves out the surnames that are everyday function words, such as 于, 向 and 任. */
export const CHINESE_SURNAMES =
  '王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘蒋蔡余杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫雷侯陶贺顾毛郝龚邵严覃戴莫孔汤高'

export const CHINESE_DOUBLE_SURNAMES = list('欧阳 司马 上官 诸葛 东方 皇甫 慕容 司徒')

/** The characters that most given names are made of. */
export const CHINESE_GIVEN =
  '伟芳娜秀英敏静丽强磊军洋勇艳杰娟涛明超兰霞平刚桂华建国志文玉梅红鹏辉萍玲燕飞慧婷雪琳晶浩宇凯俊峰波斌健鑫帅旭宁龙林欣怡佳倩颖莉丹璐瑶悦萌琴云莲凤珍海春晓小亮东庆永德荣轩涵梓博毅彬阳晨思雨嘉'

export const CHINESE_ROLES = /客服|技术|支持|售后|售前|销售|经理|管理员|助手|助理|官方|用户|客户|公司|仓库|财务/g
