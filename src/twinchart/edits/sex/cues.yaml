# Regexes over a few tokens, in lower case with one space between them: "Pt's BP, 58M" is "pt 's bp , 58 m".
# An entry lists alternatives. ^ and $ are the ends of the sentence, and <name> stands for another entry.
# The code asks whether an entry ends just before a token, starts just after it, or starts at it.

# ---- Grammar, for the other entries to build on

nothing: ['']
comma: [',']
punctuation: ['[^\w ]']
article: [a, an, the, this, that]
possessive: [my, our, your, his, her, their, "'s"]
determiner: [
  <article>, <possessive>, these, those, some, any, no, another, each, every, all, both, several, its,
]
preposition: [
  about, above, across, after, against, along, among, around, as, at, before, behind, below, beside, between,
  by, despite, due, during, except, for, from, in, inside, into, like, near, of, off, on, onto, out, outside,
  over, per, regarding, since, through, throughout, to, toward, towards, under, until, up, upon, via, with,
  within, without, w /,
]
clause_opener: [
  that, because, when, whenever, while, which, who, whom, whose, but, if, although, though, so, where,
  whether, why, how, what, unless, once, until, ';',
]
pronoun: [i, me, you, he, him, she, it, we, us, they, them, something, anything, nothing, everything]
be: [is, was, are, were, am, be, been, being, "'s", "'m", "isn't", "wasn't", im]
auxiliary: [
  <be>, has, have, had, does, did, do, will, would, can, cannot, could, should, may, might, must, '\w+n''t',
  "'d", "'ll", "'ve",
]
adverb: [
  also, now, then, just, still, never, not, often, always, again, already, only, first, further, later, too,
  sometimes, otherwise, '(?!family|belly|elderly)\w{3,}ly',
]
adverbs: ['(<adverb> ){0,2}']
actively: ["((has|had|have|did|does|will|would|'d|<adverb>) ){0,3}"]
function_word: [
  <determiner>, <preposition>, <clause_opener>, <pronoun>, <auxiliary>, and, or, nor, than, here, there,
]
irregular_past: [
  ate, became, began, bit, broke, brought, came, caught, cut, drank, drove, fell, felt, found, gave, got,
  heard, hit, hurt, kept, knew, left, lost, made, met, put, ran, said, sat, saw, sent, slept, spoke, stood,
  thought, threw, told, took, underwent, went, woke, wrote,
]
past_verb: [<irregular_past>, '\w+[^e ]ed', had, was, did]
verb: [<auxiliary>, <past_verb>, '\w+[^su ]s', c / o, p / w]
acts: ['<adverbs><verb>']
reports: [
  '(say|report|state|note|mention|add|explain|claim|recall|think|believe|feel|admit|insist|describe|confirm|reveal|notice|complain|suspect|fear|observe|indicate|remark|ask|request|want|wonder|endorse|relate)(s|d|ed)?',
  said, thought, felt, 'tells?', told, 'den(y|ies|ied)', 'worrie[sd]', concerned, saying, stating, reporting,
]
number: [
  '\d+(\.\d+)?', one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, '\w+teen',
  '(twen|thir|for|fif|six|seven|eigh|nine)ty',
]
time_unit: ['(second|minute|min|hour|hr|day|night|week|wk|month|year|yr|time)s?']

# ---- Clinical words and kin, for the other entries to build on

body_part: [
  head, face, 'eyes?', 'ears?', nose, mouth, 'lips?', tongue, teeth, tooth, gums, throat, neck, chest, back,
  abdomen, belly, stomach, tummy, 'shoulders?', 'arms?', 'elbows?', 'wrists?', 'hands?', 'fingers?',
  'thumbs?', 'hips?', 'legs?', 'thighs?', 'knees?', 'ankles?', foot, feet, 'toes?', skin, hair, scalp, body,
  heart, 'lungs?', liver, spleen, 'kidneys?', 'joints?', 'extremit(y|ies)', 'pupils?', 'muscles?', 'nails?',
  'cheeks?', jaw, trunk, forehead, calf, side,
]
symptom: [
  'pains?', '\w*aches?', 'fevers?', 'cough(ing)?', 'rash(es)?', nausea, vomiting, 'diarrh\w+', dizziness,
  swelling, bleeding, fatigue, lump, bump, chills, sore, cold, flu, 'seizures?', palpitations, shortness,
  'itch\w*', 'cramps?', 'wounds?', 'symptoms?', infection, injury, confusion, weakness, numbness, discomfort,
  'migraines?', trouble, difficulty,
]
chart_noun: [
  <body_part>, <symptom>, temperature, temp, pulse, blood, bp, 'vitals?', 'respirat\w+', oxygen, saturation,
  history, pmh, 'medications?', meds, 'immuni[sz]ations?', 'vaccin\w+', 'exam\w*', 'labs?', laboratory, serum,
  urine, 'stools?', weight, height, bmi, growth, 'development\w*', birth, diet, appetite, 'breath\w*', speech,
  gait, mood, affect, 'behaviou?r', condition, illness, 'episodes?', 'complaints?', allergies, vision,
  hearing, reflexes, 'feed\w*', 'diapers?', grades, 'teachers?', school, sleep, hemoglobin, creatinine,
  glucose, ecg, ekg, presentation, diagnosis, mental, 'results?', treatment, care, discharge, admission,
  recovery, risk, inhaler, insulin, 'expirat\w+', dose, dosage, scan, imaging, pills, chart, 'records?',
]
on_the_chart: ['((?!<function_word> )\w+ ){0,3}<chart_noun>']
kin: [
  mother, father, mom, dad, 'parents?', 'sisters?', 'brothers?', 'siblings?', 'aunts?', 'uncles?', 'cousins?',
  'grand\w+', family, wife, husband, 'sons?', 'daughters?', partner, girlfriend, boyfriend, 'friends?',
]
a_relative: ['((?!<function_word> )\w+ ){0,3}<kin>']
ethnicity: [
  aa, w, b, h, c, white, black, asian, hispanic, caucasian, 'latin[oax]', african american, indian, obese,
  healthy,
]
device: [
  foley, catheter, cath, sheath, tube, drain, stent, pigtail, coude, introducer, dilator, bougie, 'ngt?', peg,
  picc, scope, idc, spc,
]

# ---- terms.py: ages

age_unit: [
  '(year|yr|month|mo|week|wk|day|hour|minute)s? (- )?old', 'years? of age', 'y (/ |\. )?o[mf]?( \.)?',
  'yo[mf]?', yro, '[md] / o', 'y (?=[mf]\b)[mf]', 'y[mf]',
  '(years?|yrs?|y|mo)(?= (fe)?male| [mf]\b| man| woman| boy| girl)',
]
unit_below_a_year: ['(month|mo|week|wk|day|hour|minute)s?', '[md] / o']

# ---- terms.py: what vouches for a letter

sex_label: ['(sex|gender)( (assigned )?at birth| identity| / age| \( m / f \))?( [:=|,-]| is| " : "| \()?']
someone_elses_label: [
  "(fetal|baby|infant|donor|partner|spouse|contact|child|provider|physician|<kin>)( 's)? <sex_label>",
]
age_number: ['\d+(\.\d+)?( years?| yrs?)?']
# "45 y/oF"
age_then_y: ['\d+ y [/.]']
# "58 yo F"
age_then_letter: [
  '<number> (- )?(<age_unit>|years?|yrs?|y|mos?|months?)( ,| /| -| \()?( <ethnicity>( ,)?){0,2}',
  '(fe)?male \(',
]
# "my wife (34F)"
leads_to_shorthand: ['([(\[,] |(is|''s) (an? )?)?(\d+( [/(])?)?', '[(\[,]']
# "I'm 31M"
introduces: [
  '^', '^\d+ \)', '(i|me)( ,| \(| \[)?', '(i ''m|i am|im)( a| an)?( \()?', '(is|as) an?', '^(an?|this)',
  '(patient|pt|hpi|id|cc|summary|assessment|impression|a / p|history|demographics|age|sex|gender|info)( [:=-]| is)?',
  'healthy|pleasant|elderly|obese|<ethnicity>(?<!\b\w) ?,?', '^[(\[]', '(hi|hello|hey)( \w+)?( ,)?',
]
names_subject: [<said_of_writer>, "(he|she|patient|pt|<kin>) (is|'s)"]
presents: [with, w, who, presents, presenting, c / o, p / w, s / p, h / o, hx, 'pmh\w*', 'biba?', from]
# "31M, 180 cm"
describes: [
  '([,;)\]] )?(<presents>|i|im|here|<ethnicity>|\d ?(''|"|ft|foot)|\d+(\.\d+)? (cm|kg|lbs?|pounds)|\d ''s?|(non )?smoker)',
]
closes_shorthand: ['$', '[,;:)\]|-]', presented, 'complain\w+', '\d+', patient, pt, brought, admitted]
falls_ill: [<symptom>, fell, has, is, swallowed, cut, hit]

# ---- terms.py: what makes a letter a unit

# "f/u, M spike"
not_a_sex_letter: ['/ (u|c|up|w(?! \w)|[mf])', 'spike|protein|mode|wave|band']
other_letter: ['[mf] /', '°', vitamin, hemoglobin, hb, factor]
# "temp 102F"
measures: [
  '(<device>|t|temp\w*|tmax|tm|tc|fevers?|a?febrile|sized?|room|bed|ward|unit|floor|apt|seat|dx|icd|code|stage|type|grade)( \w+)?( [:=(,~-])?',
  '(walk\w*|ran|run\w*|sw[aiu]m\w*|fell|fall|height|ht|distance|tug|acuity|outside|weather|last\w*|onset|t[ao]+k\w*|every|past|next|q|x)( [:=(~])?',
  '(?!before|after)<preposition>', 'is|was|were|reached|hit', '[°$#~<>+]', '\d+ [/:-]',
]
# "16F Foley"
measured_thing: [
  '(\w+ )?<device>', tape, tegaderm, mask, n 95, respirator, dressing, steri, cavilon, coban, micropore,
  littmann, hcl, nacl, saline, solution, ago, away, prior, later, tall, high, long, deep, wide, walk, run,
  sprint, ladder, drop, 'units?', iu, cells, 'temp\w*', 'oral(ly)?', 'rectal(ly)?', axillary, tympanic,
  outside, weather, degrees, heat, water, follow, f / u, '/ (s|sec|min|u)', '[23]$',
]

# ---- terms.py: whether a word means one person here

not_a_person: [
  '(male|female) (pattern|type|predominan\w+|hormones?|condoms?|ward|sex hormones?|factor|(: )?\d+(\.\d+)? (- |to )?\d[\d.]*(?! (lbs?|kg|cm|pounds|ft|''))(?= |$))',
  '(male|female) (or|/|and) (male|female)', 'man (made|syndrome)', '(boy|girl) scouts?', lady windermere,
  'baby (aspirin|asa|teeth|tooth|food|formula|powder|oil|wipes|shampoo)',
  'child (care|pugh|abuse|protective|psych\w*)', sister mary joseph, 'cat (scan|scratch)',
  'pt (/|\d|and (a?ptt|inr|ot)|inr|ptt)', 'patient (message|portal)', 'newborn (nursery|screen\w*|period)',
  infant formula, 'ex (smoker|lap)', 'relative (to|risk|afferent)',
  "(doctor|physician|pediatrician) 's office", np swab, 'twin (bed|pregnancy)', widow maker,
  'attending (a|the|school)',
]
# "a 70-year-old women"
one_person: [
  '(an?|this)( <one_adjective>){0,2}',
  '(^|[:,] |(an?|this) )(<one_adjective> ){0,2}(<number> ){1,2}<age_unit>( ,)?( <one_adjective>( ,)?){0,3}',
]
one_adjective: [<ethnicity>, 'young|elderly|old(er)?|middle aged|pleasant|previously|otherwise|thin|overweight']
several: ["'s", '(who )?(are|were|have)', who have sex, 'and (wo)?men']
# "my little guy"
my_little: ['(my|our) (\w+ )?little']
not_a_person_after: [oh, '(male|female) (or|/|and)', 'range( :)?', you, <someone_elses_label>]

# ---- names.py

before_title: ['^', <punctuation>, patient, pt, saw, seen, dear, that]
not_a_surname: [
  contin, 'angio\w*', imaging, scan, brain, spine, flare, exacerbation, relapse, clinic, severity, jet,
  elastography, enterography, 'venogra\w+', spectroscopy, <function_word>, '<adverb>(?<!ly)',
]
name_label: [
  "^((patient|pt)( 's)? |full |first |given |preferred )?name( [:=|-]| is)", '[,;|] (patient )?name :',
  "my name (is|'s)",
]
weak_name_label: ['^(patient|pt|re) :', "(i am|i 'm|^this is)"]
patient_label: ['^(patient|pt) :']
placeholder: [
  unknown, redacted, withheld, anonymous, none, n / a, unidentified, patient, test, 'x+', not, baby, infant,
]
ends_field: ['$', '[,(|;]', dob, mrn, age, sex]
ends_name: [
  '(?!may|will)<function_word>', '\w+ :', dob, mrn, age, sex, gender, '[mf]( \d+)?$', jr, sr, <reports>,
  presents,
]
before_name: ['(my|our|the) (\w+ ){0,4}(son|daughter|boy|girl|baby|patient)( ,)?', named]
after_name: ['$', '[,(]', "'s", <acts>]
# "Will is"
after_everyday_name: [
  "'s", '<adverbs>(<auxiliary>|<reports>(?<=[sd])|presents|presented|came|comes|fell|takes|lives)',
  '[,(] (an? )?\d+ (<age_unit>|[mf])',
]
# "Siobhan is a 40-year-old"
is_described: [
  '(is|was|,) an? (\w+ ){0,3}<number> <age_unit>', '[,(] \d+ (<age_unit> )?([mf]|(fe)?male)',
  'is an? ((?!<function_word> )\w+ ){0,4}((fe)?male|(wo|gentle)?man|lady|boy|girl|newborn)(?! ''s)',
]
# "Case12 is a 40-year-old"
numbered_thing: [patient, pt, case, subject, participant, person, twin, baby, bed, bay, room]
not_a_name: [
  <function_word>, '<adverb>(?<!ly)', <placeholder>, <symptom>, <chart_noun>, <ethnicity>,
  'today|yesterday|briefly|overall|hi|hello|hey|case|subject|client|hpi|victim|donor|summary|initially|recently|background|question|thanks|help|age|meet|presenting|decedent|proband|caller',
  'informant|historian|source|suspect|resident|recipient|participant|passenger|pedestrian|casualty|veteran|fo?etus',
]
# "Lauren's classification"
eponym: [
  "('s )?(disease|syndrome|sign|test|classification|criteria|score|triad|angina|palsy|wort|hospital|medical|clinic|center|centre|university|street|avenue|county|hopkins)",
]
before_eponym: ['(st|saint|san|santa|fort|lake)( \.)?', 'of(?<=pouch of)']
before_month: [in, on, since, until, last, next, this, early, late, mid, of, from, by, '\d+(st|nd|rd|th)?']

# ---- people.py: what can stand between two terms for one person

ends_modifiers: [
  <function_word>, '[^\w ,/]', 'years?', <irregular_past>, <reports>, presents, comes, brings, visits, sees,
  saw,
]
modifier: ['(?!<ends_modifiers>( |$))\S+']
one_modifier: ['(?!<verb>$)(?!,)<modifier>']
# "40-year-old obese Asian man"
modifiers: ['(\. )?(\( )?(<modifier>( and)?( |$)){0,6}']
# "Mr. Lee is a 62-year-old"
same_person: [
  '(\(|\[)', "(, )?(who )?(is|was|'s)( now| only| also)?( an?)?", ', an?', '(, )?(named|called)', '[:-]',
  'aged?',
]
is_a: ['(, )?(who )?(is|was|works as|worked as) an?( <modifier>){0,3}', ', an?( <modifier>){0,3}']
comma_then_possessive: ["[,(] (his|her|my|the patient 's)( <modifier>)?"]
# "a retired fireman and grandfather"
and_also: ['(of <number> )?and( an?)?( <modifier>)?']

# ---- people.py: what a phrase is tied to, and its place in the sentence

said_of_pronoun: [
  "(he|she) <adverbs>(is|was|'s|has been|became)( <adverb>)?", '(works|worked|working|employed) as',
]
said_of_writer: ['(i|me|myself)( ,| \(| \[)?', '(i ''m|i am|im|i was)( also| just| currently)?( \()?']
# "I'm the mother of a 4-year-old"
writers_child: ['(i ''m|i am|im) (an?|the) (\w+ )?(mother|father|mom|mum|dad|parent) (of|to)', '(i|we) have']
owns: ["'s"]
relative_clause: ['(, )?who']
takes_an_object: [
  '(?!after|before|since|until|as)<preposition>',
  'sees?|saw|visits?|visited|tells?|told|asks?|asked|calls?|called',
]
predicate: ['(\) |, |, \d+ , )?<acts>', '(and|or) (\w+ ){1,3}(have|are|were|had|both)']

# ---- author.py

# "type I"
before_numeral: [
  'type|stage|grade|class|phase|lead|leads|level|troponin|complex|factor|zone|nerves?|cn|mhc|hla|angiotensin|chiari|figure|[a-z] /',
]
after_numeral: ['$', '[/&)]', 'and (ii|d)', ', ii', e, v, m, '\d+(?! \(? ?[mf]\b| y)']
writer_is_ill: [
  'i (<auxiliary> |<adverb> |got |having |experiencing |getting |developed |caught |started |keep ){1,4}(an? |some |this |the same |the )?(\w+ ){0,2}<symptom>',
  'i (<auxiliary> |<adverb> ){0,3}(feel|felt|feeling) (\w+ )?(sick|ill|dizzy|weak|nause\w+|unwell|faint|lightheaded|tired|short)',
  'i (<auxiliary> |<adverb> ){0,3}(fell|fainted|passed out|snore|vomited|threw up|take|taking|diagnosed|catch|caught)(?! (him|her))',
  'my (?!hands? (here|full)|heart (is broken|breaks))((?!<kin> )\w+ ){0,2}(<body_part>|<symptom>)',
]
with_symptom: [
  '(\) |, )?(here )?(with|w /|c / o|having|experiencing|suffering from) (?!(an? |my |\d+ )(\w+ ){0,4}(<kin>|baby|toddler|child|kids?|old)( |$))\w+',
]
is_ill: [
  '<adverbs>(has|have|had|is|was|''s|keeps|kept|seems|feels|felt|fell|got|gets|woke|started|developed|complain\w+|threw|vomited|swallowed|ate|hit (his|her)|hurt (his|her)|cut (his|her|himself|herself)|bumped|broke (his|her)|twisted|came down|\w+n''t|cannot|needs|takes|turned|spiked|cough\w+)(?! (been )?(worried|concerned|telling|saying|an? (nurse|doctor)|noticed|told|said|\w+ (me|my)))',
]
has_symptom: [
  '((?!i |me |my )\S+ ){0,10}(<symptom>|<body_part>|sick|ill|vomit\w*|wheez\w+|fell|swallowed|temp\w*|throwing up|threw up)',
]
asked_about: ['about|help|for|regarding|re :|behalf of|took|brought|taking|bringing']
# "my son told me"
acts_on_writer: ['(\) )?<adverbs>\w+ (me|my|i|that i)']
of_someone: ['(of|to) (?!<number>( |$)(?!<age_unit>))\w+']
# "could I have it too?"
writer_at_risk: [
  '(should|could|can|will|would|do|might|am) i (also )?(get|be (tested|checked|screened|vaccinated|treated)|have|catch|need|at|going|take(?! (him|her)))',
  'i (\S+ ){1,3}(at risk|exposed|the same|too)', 'my (own|risk|chances)', 'contagious|hereditary|genetic|inherit\w*',
  'stay (well|healthy|safe)', '(avoid|prevent|from) (getting|catching)', myself, '(of|about|from) my (?!(\w+ ){0,4}<kin>)\w+',
]
written_about: ['(writing|asking|calling|worried|concerned|question) (about|for|regarding)', on behalf of]
and_the_writer: ['and (i|me)']
was_treated: ['((?!i |me |my )\S+ ){0,10}(hospital|admitted|diagnosed|surgery|stroke|operation|discharged)']
gives_history: ['<adverbs>(denies|describes|explains|reports|states|endorses|admits)', 'has (<number>|an?) (\w+ )?(sons?|daughters?|brothers?|sisters?|children|siblings)']
and_another: ['and (my |our )?(\w+ )?(<kin>|baby|toddler)']

# "Hello sir"
greeting: ['(^|message :) ?(hi|hello|hey|dear|respected|good \w+|thanks|thank you)( ,)?']
# "Sir or Madam"
either_address: ["sir (/|or) (madam|ma ' am)", 'madam (/|or) sir', 'sir spheres?']
after_either_address: ['(sir|madam) (/|or)']
address_to_a_woman: ["ma ' am", maam, madam]
address_to_a_man: [sir]

# ---- patient.py

patient: ['patient|pt']
a_second: ['other|another|second|older|younger|oldest|youngest|eldest|elder|twin']
writers_name: ["my name (is|'s)", "i am|i 'm|this is"]
own_name: ["my name (is|'s)", "i am|i 'm"]
# "a woman brings her son"
brings: [
  '<adverbs>(brings|brought(?! (in )?(to|by|into|with|for|in$))|is bringing)(?! (him|her)self)( in)? (his|her|their|an?|the) (\w+ ){0,5}(<kin>|baby|infant|child|newborn|toddler|boy|girl|old)',
  '(presents|comes|calls|arrives)( \w+){0,5} (with|about) (his|her) (\w+ ){0,5}(son|daughter|baby|infant|child|newborn)(?= ,? ?(who|because (he|she)))',
]
# "my SO is a 24M"
my_someone: ['my (so|s / o|[mfsb]il|dh|dw|\w+mate|buddy|pal|mate|bestie)( is| ''s| [(,])?']
comes_with_child: [
  '(presents|comes|calls|arrives|is here)( \w+){0,5} (with|about) (his|her) (\w+ ){0,3}(old|baby|infant|newborn|toddler)',
]
brought: ['(brings?|brought|bringing|with|about)( in)?']
born_to: ['(born|delivered)( \w+){0,9} (to|by|from)']
# "brought by Mr. Cho"
names_other_party: [
  'by|with|from|to|at|against|per|than', 'hit|met|bit|helped|helping|dating|married|kissed|assaulted',
  '(?!(patient|pt|hpi|history|illness|summary|assessment|impression|plan|subjective|note|message|general|gen|id|a / p|\d+) :)\w+ :',
]
leads_to_another: [<takes_an_object>, <names_other_party>, 'has|have|had|and|including']
# "Mary drove him"
helps_patient: ['<adverbs>\w+ (him|her(?! \w+[^o]( |$))|the patient)']
owns_a_history: ["'s (<on_the_chart>|<a_relative>)"]
of_children: ['of (<number>)']
occupation: ['retired|former|(occupation|job|status) :']
of_patients_age: ['(of )?(his|her|my) age']
said_of_patient: [
  '(he|she) (has|had) \w+ (for|as)', '^as', '(normal|typical|unusual|common|expected|appropriate) (for|in)',
  '(occupation|job) :',
]
after_noun: [
  '$', <punctuation>, <function_word>, <verb>, '\d+', '\w+ing', 'aged?', <ethnicity>, smoker, non, adult,
  'pmh\w*', hx, h / o, s / p, w,
]
# "exam shows a thin man"
sums_up: [
  '(general|gen|appearance|constitutional|exam|examination) :', '(appears|seems)( to be)?', 'general ,',
  '(in|is|summary ,|assessment :|impression :)',
  'shows|reveals|demonstrates|showed|revealed|notable for|you (see|note|find)',
  '(exam|examination)( ,)? (you see|there is)',
]

# ---- sex_specific.py: the family's

family_history: ['family (medical )?(history|hx|h / o)', fam hx, 'fm?hx?']
family_heading: ['<family_history>( :)?$']
heritable: [
  '\w+( (,|and|or|/|, and) \w+){0,3} (cancers?|ca|carcinomas?|tumou?rs?|malignanc\w+|disease|syndrome|muscular|hyperplasia|cysts?)',
  'pcos|endometriosis|fibroids|bph|ha?emophilia|(pre)?eclampsia|miscarriages?|menopause|dcis|gestational diabetes',
]
maternal: ['maternal( (?!<kin>)\w+){0,2}']
in_a_relative: [
  '(\w+ ){0,2}(in|\() ((his|her|my|a|an|the|two|both) )?(\w+ )?(?!family)<kin>', '(\w+ )?runs? in',
]
of_a_relative: [
  'pregnant (wife|girlfriend|partner|sister|daughter|friend)', '(pregnancy|pregnant) with (him|her)',
]
# "her aunt had"
has_condition: [
  '(\) |, )?(who )?(<adverb> |both ){0,2}(has|have|had|is|was|are|were|died|passed|underwent|developed|suffer\w+|takes|took|uses|used|received|gave|with|w|''s|[:(-]|did|survived|got)(?! (\w+ )?(concerned|worried|noticed|reported|told|said|here|present))',
  '(\w+ ){0,1}(cancer|ca)',
]
# "mother with asthma, s/p hysterectomy"
turns_to_patient: [
  i, 'my(?! (\w+ )?<kin>)', she, he, but, because, herself, himself, personal, "patient(?! 's)", pt,
  'present(s|ing|ed)', 'p[ms]hx?', past, s / p, c / o, p / w, here, now,
  '(and|who) (a history|has a history)',
  '(medications?|meds|history|diagnosis|assessment|problems?|surgeries) :', own,
]

# ---- sex_specific.py: the patient's own birth

birth_detail: [
  at, after, via, by, following, of, to, from, with, and, 'an?', the, <number>, 'weeks?', wks, "'", term,
  full, 'preterm|premature(ly)?',
  'normal|uncomplicated|complicated|uneventful|unremarkable|difficult|spontaneous|emergency|elective|twin|maternal',
  'vaginal(ly)?', delivery, gestation, pregnancy, c, section, cesarean,
]
was_born: ['(born|product of|birth history( :)?)( <birth_detail>){0,11}']
went_well: ['(and (delivery|birth) )?(was|were) (uncomplicated|unremarkable|normal|uneventful|complicated)']
feeding: ['breast ?(fe\w+|milk)']
expecting: [pregnant, preg, gravid, pregnancy test]

# ---- pronoun_forms.py: look-alikes of pronouns

his_bundle: [bundle, purkinje, pacing, region, electrogram, recording, potential, '\d+$']
bundle_of: ['(bundle|angle) of', 'para|infra|supra|intra']
# "Her 2 positive"
receptor: [
  '(/ )?[1-4] (/ )?(neu|pos\w*|neg\w*|status|amplifi\w+|over\w+|express\w+|receptor|gene|protein|low|ihc|fish|equivocal|test\w*|target\w+|directed|[+)(,:;/-]|\d \+|is|was|and|by)',
  '(/ )?2$', '(/ )?neu',
]
# "grade 2 HE"
before_abbreviation: [
  '<preposition>(?<!after)(?<!before)(?<!since)(?<!until)(?<!as)', 'grade \w+', overt, covert, minimal,
  recurrent, no, h / o, hx,
]
before_surname: ['(mr|mrs|ms|dr)( \.)?', the, a]

# ---- pronoun_forms.py: "his" with no noun after it

ends_possessive: ['$', '[,;:)\]]', 'is|was|are|were|has|had', '(and|or) <possessive>']
before_standalone: [<be>, not, of, than, like, as]
a_friend_of: ['an?( \w+){1,2} of']
plain_verb: [<irregular_past>, <auxiliary>, died, called, '<reports>(?<=d)']

# ---- pronoun_forms.py: "her" as an object, or not

before_subject: [
  '^', that, because, when, whenever, while, which, if, although, though, whether, unless, '[,;:(]',
]
# "her Down syndrome"
noun_like_grammar: [
  'near (complete|total|constant|daily|fatal|normal|syncop\w+|faint\w*|falls?|drowning|vision)',
  
  down syndrome, well being, 'will(?! <pronoun>| be)', 'as needed \w+', over the counter, in laws, being,
]
ends_object: [
  '$', '[,;:)\]/&-]', '"$', <function_word>,
  '(mon|tues|wednes|thurs|fri|satur|sun)day( \w+ing)?( <function_word>| <punctuation>|$)', again, today,
  tonight, yesterday, tomorrow, twice, away, alone, too, anymore, not, enough, down, ago, aside, upstairs,
  downstairs,
  '<number> (or <number> |to <number> |more )?(times|<time_unit> (ago|later|earlier|before|after|prior|a|per))',
  "(last|next) (night|week|month|year|time)(?! 's| of)", 'right (away|now|after|before|back(?! pain))',
  '\w+ing (?=<determiner> )\w+', 're( :)?(?= )',
]
object_or_adjective: [
  <adverb>, 'daily|weekly|much|more|less|well|better|worse|most|very much|awake|overnight|upright|early|late',
]
# "see her daily."
bounded: ['\w+( much)?( <function_word>| <punctuation>|$)']
# "made her pain worse"
changes: ['(\w+ )?(<symptom>|<body_part>) (<adverb> |much |feel )?(worse|better|to (?!the)\w+)']
makes: ['ma(ke|kes|de|king)', 'let(s|ting)?']
# "made her bed"
made_thing: [
  <on_the_chart>, <own_thing>,
  '(\w+ ){0,2}(appointment|decisions?|choice|bed|way|wishes|needs|life|meals|living|point|guard|\w+(ness|tion|ity))',
  '\w+ (worse|better|flare|itch|hurt|burn)',
]
causes: [
  '(help|let|watch|hear|see|notic)\w*', 'ma(ke|kes|de|king)', 'ha(ve|d|s|ving)',
  'saw|heard|f(ind|inds|ound|inding)', 'ke(ep|eps|pt|eping)', 'le(ave|aves|ft|aving)', 'g(et|ets|ot|etting)',
  'consider\w*|render\w*|witness\w*|observ\w+|caught',
]
# "found her unresponsive"
complement: [
  'breathe|feel|go|get|be|come|take|eat|sit|stand|lie|know|see|stop|try|lose|relax|calm|cope|manage|recover|quit|stay|wait|do|use|make|think|look|seem|vomit|cry|faint|collapse|seize|shake|move|swallow|drink|wake|throw|pass|keep|understand|remember|follow|return|say|talk|speak|play|want|become|fall|sleep|walk|rest|run|cough|sneeze',
  'dizzy|sick|tired|sleepy|drowsy|nause(ous|ated)|anxious|nervous|weak|unable|unresponsive|unconscious|confused|comfortable|uncomfortable|awake|asleep|warm|hydrated|safe|dead|limp|pale|short of|npo|irritable|lethargic|happy|sad|angry|ready|stable|prone|supine|breathless|lightheaded',
  '(ly|sitt|stand|wander|cry|vomit|shak|seiz|walk|sleep|scratch|pull|limp|gasp|play|hold|star|feel|try)ing',
  '(slump|collaps|admitt|check|test|evaluat|examin|treat|vaccinat|dress|sedat|intubat|transferr|start|pass|worri|scar)ed|seen',
  '\w{3,}[^e ]ed(?= <function_word>( |$)| <punctuation>|$)',
]
helps_with: ['(help|notic|watch|ha[vds])\w*']
symptom_or_verb: [cough, sneeze, 'vomiting|shaking|walking|sleeping|crying|fall(?! asleep)|vomit']
gives: [
  'g[ai]ve[s]?|giving|offer(s|ed|ing)?|prescrib(e|es|ed|ing)|hand(ed|s)|ow(e|es|ed)|(have|has|had|''ve|not|be able to)( \w+ly)? given|f(ed|eed|eeds|eeding)|caus(e|es|ed|ing)(?<!the cause)|cost|wish(ed)?|bought|teach|taught|t(ell|ells|elling|old)|ask(s|ed|ing)?',
  'show(s|ed|ing)?',
]
# "was told her labs are normal"
is_given: ['(is|was|were|be|been|being|got) <adverbs>(told|asked|shown|taught|offered|prescribed|handed|fed|<advises>)']
advises: ['(advis|inform|warn|remind|(re)?assur|notifi|counsell?|caution|convinc)(ed|es|s)']
# "notified her school"
is_told: [<a_relative>, '((?!<function_word> )\w+ ){0,3}(team|office|school|pharmacy|insur\w+|facility)']
# "gave her consent"
own_thing: [
  '(\w+ )?(<kin>|consent|permission|history|name|age|own|doctor|physician|nurse|pcp|teacher|therapist|usual|regular|first|second|last|next|morning|evening|home|current|inhaler|epipen|medications|meds|symptoms|condition|story)',
  '(left |right )?<body_part>(?! (pain|ache|problems|cramps|exercises|drops))',
]
moves: [
  'br(ing|ings|ought|inging)', 't(ake|akes|ook|aking|aken)', 'dr(ive|ives|ove|iving|iven)',
  'sen(d|ds|t|ding)', 'discharg\w+', 'walk\w*', 'g(et|ets|ot)', 'call\w*', 'see|saw|seeing', 'carr(y|ied)',
  'refer\w*', 'transfer\w*', 'switch\w*', 'welcom\w+', 'keep|kept',
]
# "sent her home"
direction: [
  '(home|back|straight|right|directly|immediately)( <function_word>| <punctuation>| home| today| yesterday| tomorrow| next| later|$)',
]
takes: ['t(ake|akes|ook|aking|aken)']
# "takes her 10 minutes"
duration: ['((<number>|several|many|few) )?<time_unit>(?= to|$)', 'longer|forever']

# ---- pronoun_resolution.py

opens_clause: [<clause_opener>, <reports>]
plural: [
  'parents|grandparents|partners|siblings|cousins|relatives|sisters|brothers|aunts|uncles|daughters|sons',
]
# "she says the patient"
verb_phrase: ['(?!<be>$)((?!<punctuation>|(and|but|when|because|while|after|before|as|so|if)( |$))\S+( |$))+']
pronoun_then_verb: ['(he|she) <actively>(?!<preposition> |<preposition>$|<be>$)\w+']
# "she has her inhaler with her"
carries: ['(br[io]\w+|t[ao]+k\w+|carr\w+|keeps?|kept|has|had|have)( (?!been)\S+){0,5} with']
grown_up: [
  '(<auxiliary> |<adverb> ){0,3}(pregnant|smoke[sd]|drank|works|worked|employed|gave birth|(received|had|receive|have) (\w+ ){0,2}prenatal)',
]
# "she says 20 words"
learns_to_talk: ['(\S+ ){1,5}(words?|sentences|phrases|mama|dada|stories|questions|name)', '\w+ "']

# ---- antecedents.py: what the other person does

informs: [
  '([,)] )?(who )?(<auxiliary> |<adverb> |very |become ){0,3}(<reports>|brings?|brought|found|finds|called|calls|drove|took|gave|tried|saw|heard|witnessed|accompan\w+|present|at (the )?bedside|here|provides?)',
]
attends: ['at (the )?bedside']
escorted_by: ['by|accompanied by|(presents|comes|here|arrives)( \w+){0,5} with']
seen_by: ['(seen|evaluated|examined|assessed) by( (an?|the|his|her))?', 'saw( (an?|the|his|her))?']
has_illness: [with, "'s"]
in_the_past: ['<adverbs>(died|passed|had|was|underwent|developed|suffered|committed)']

# ---- antecedents.py: what "he" or "she" does

# said of patients far more often than of their relatives
examined: [
  '<adverbs>(appears|looks|weighs|denies|smokes|drinks|presents|presented|complains|reports|undergoes|returns)',
  '(does not|doesn''t|has never|never) (smoke|drink|use|take|appear)\w*',
  '(takes|has|is on|is taking|has had) no',
  '(is|was) (not taking|born|delivered|admitted|brought|discharged|started|given|treated|referred|prescribed|intubated)',
  'is <adverbs>(at the \d+|in the \d+|\d+|alert|oriented|a?febrile|awake|lethargic|somnolent|drowsy|diaphoretic|unresponsive|sexually|allergic|up to date|in (no|mild|moderate|severe|acute)|tachy\w+|well appearing|ill)',
  'has <adverbs>(smoked|been (admitted|brought)|a \d+ pack|(met|reached|received) all)',
]
suffers: ['((?!him |her |the )\w+ ){0,5}(<symptom>|history|vomit\w*|eat\w*|drink\w*|sleep\w*|sick|ill|well|healthy|fussy|tired)']
present_tense: ['<adverbs>(is|has|does|doesn''t|can|cannot|\w+[^sua ]s)']
speaks: [
  '<adverbs>(says|said|reports|reported|states|stated|notes|noted|mentions|mentioned|adds|added|explains|recalls|thinks|believes|denies|denied|describes|admits|tells|asks|asked|requests|wants|would like|wonders|claims|insists|endorses)',
]
cares: [
  '<actively>(worries|notice[ds]?|noted|observed|seen|witnessed|brought|brings|gave|given|suspects|called|found (him|her|the)|breastfe\w+ (him|her|the)|tried (giving|to (feed|give|wake)))',
  '(<auxiliary> |<adverb> |very |become |became ){1,3}(concerned|worried|unsure|giving|applying|treating|breastfeeding (him|her))',
]
# "she found her"
acts_on_her: [
  '<actively>(?!<preposition> |<be> )\w+ (him|her( (<function_word>|<complement>|home|<punctuation>)|$))',
]
practises: ['<actively>(prescrib|recommend|advis|diagnos|counsel|reassur|palpat|auscultat)(e|es|s|ed)?']
works: [
  '<actively>(order|examin|suspect|perform|administer|referr?|suggest|obtain)(e|es|s|ed)?(?! (poorly|well|(him|her)self))',
]
treats: [
  '<actively>(checked|placed|started|pushed|applied|measured|drew|inserted|paged|spoke|discussed|documented)',
]
plans: ['(will|would|plans|decides|decided|wants)']
family_fate: ['(<auxiliary> |<adverb> ){0,2}(died|passed away|deceased|dead|alive)']
# "when he moves, the patient copies him"
patient_follows: ['((?!and |but )\w+ ){1,6}, the (patient|child|boy|girl) (?!''s)\w+']
# "he had the same as a child"
same_story: [
  '(<auxiliary> |<adverb> ){0,2}diagnosed',
  '(\w+ ){1,4}(the same|similar|as a child|at (his|her|that|the same) age)', '(\w+ ){1,6}(too|as well)$',
]
was_aged: ['was (only |about |around )?(\d+|an? (child|baby|teen\w*)|young|in (his|her))']
was_young: ['was (only |about |around )?([12]?\d|an? (child|baby|teen\w*)|young)']

# ---- antecedents.py: what comes before the pronoun

when: [when, since]
and: [and]
after_preposition: ['(?!of)<preposition>']
with: [with]
# "gallstones, for which he"
continues_story: ['for which|from which|after which|before']
on_examination: ['(exam|examination|arrival|presentation|admission|today|office|department)( ,)?']
starts_clause: [
  '^', <clause_opener>, <punctuation>, and, after, before, since, as, then, now, today, yesterday, ago,
  <reports>,
]
looks_after: [
  'manages|administers|organi[sz]es|handles|fills|checks|changes|helps with|prepares|drove|drives', <be>,
]

# ---- antecedents.py: what "his" or "her" owns

own: [own]
# "in his 50s"
time_of_life: ['(early |mid |late )?(\d+ ''?s|teens|(twen|thir|for|fif|six|seven|eigh)ties|youth|death)']
sickbed: [bedside, behalf]
belongs_to_staff: [
  'patients?', office, 'notes?', 'colleagues?', opinion, 'recommendations?', assessment, findings, team,
  clinic, practice,
]

# ---- neutral_wording.py: singular they

before_verb: [<adverb>, himself, herself, no, longer, ever, even, rarely, seldom, almost, once, currently]
asks_with_a_verb: ["(^|(why|what|how|when|where|or|so|nor|,) )(is|was|has|does|isn't|wasn't|hasn't|doesn't)"]
joins_verbs: ['(and|but|or|,)( <adverb>){0,2}']
# Those that are seldom also nouns
present_verb: [
  "is|was|has|does|isn't|wasn't|hasn't|doesn't",
  '(take|smoke|drink|use|live|work|feel|appear|look|seem|report|state|say|eat|get|keep|need|want|complain|weigh|continue|remain|refuse|admit|exercise|sleep|walk|speak|become|receive|require|think|ask|know|make)s',
  'denies|goes|tries|cries',
]
maybe_second_verb: ["(and|but|or|nor|yet|then|,) (\\w+ ){0,2}(\\w+s|\\w+n't)"]
# "he's had"
after_has: ['<adverbs>(been|had|got|gotten|lost|taken|eaten|seen|gone|become|vomited|thrown|started|developed|tried|stopped|\w+ed (?=<determiner> )\w+)']

# ---- neutral_wording.py and removal.py

copula: ['<be>( <adverb>)?']
apposition: ['[,(\[]']
ends_apposition: ['$', '[,;)\]]']
# In "a pale, thin, male", the sex word is the phrase's noun.
not_only_adjectives: ['\(', '^(?!an? )((?! an? ).)*']
writer: [i, me]
# "a male smoker"
noun_after_sex_word: ['(non |ex |former )?smoker', adult, '(nursing|boxing|engineering) \w+(?<!home)', '<ethnicity> (patient|adult)']
gives_a_name: [<writers_name>, named, called, 'name is', 'goes by', dear]
# "uses she/her pronouns"
names_pronouns: ['she / her', 'he / him']
# "They" could mean these.
group: [
  <plural>, they, their, them, 'friends|roommates|neighbou?rs|coworkers|colleagues|teachers|children|kids|people',
  'family|police|paramedics|ems|staff|team|doctors|physicians|nurses',
]
pronouns_field: ['pronouns :']

# ---- analysis.py: the patient's age

age_label: ['(^|[,;|({"] |(patient|pt|current|\d+|[mf]|male|female) )age( \( \w+ \))?( ")? [:=|-]( ")?', '^age']
before_bare_age: ["(, )?(who )?(is|'s|(just )?turned)( now| only| just)?", '[,(]', '([,(] )?aged?']
after_bare_age: ['$', '[,;)]', 'and|but|with|who|now|this year|today|i|presents|comes|has|is|here']
past_copula: ['(he|she|i) was( <adverb>)?']
# "21 male"
sex_after_age: ['(fe)?male']
age_in_a_list: ['[,;|] age']
writer_is: ["(i 'm|i am|im|i (just )?turned)( now| only| just)?", 'my age is']

# ---- ../age.py

before_measure: [
  '(rate|pulse|hr|p|rr|respirations|bp|pressure|saturation|sat|spo 2|temperature|temp|weight|bmi|glucose|ef|alt|ast|bun|nitrogen|lipase|hematocrit|count)( is| of| are| was| :)?',
  '\d+ /',
]
after_measure: ['%|°|/ (\d+|min|mm|ul)', 'mg|mcg|g|kg|lbs?|pounds|ml|cm|mm|meq|mmol|u|iu|units?|bpm|beats|minutes?|hours?|days?|weeks?']
# "her son is 50"
is_of_an_age: ['(, )?(who )?(is|''s|aged?|[(,]) \d+']
as_family_history: ['(and (\w+ ){1,3})?(both )?<in_the_past>', '(and (\w+ ){1,3})?(both )?(died|passed|had|were)', 'with|[:)]']
pack_years: ['(\+ )?(pack|pk|py)']
years: ['(\+ |plus )?(years?|yrs?|y)']

# ---- ../blinding.py

age_field: [<age_label>, '(age / (sex|gender)|(sex|gender) / age) :']
