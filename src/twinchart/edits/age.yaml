# What ties a note to the patient's age, so that the age edit skips it. Entries are regexes, as in sex/cues.yaml.

any_age: [
  'young\w*(?<!younger)(?<!youngest)', 'youth\w*', elderly, 'middle aged?', '(an|this|the|little) old (man|woman|lady)', old age,
  'older (man|woman|lady|gentleman|adult|male|female|patient|person)', '(too|so|getting) old(er)?', 'teen\w*', 'adolescen\w+',
  'girl|boy', '\w+genarian', '(his|her|my|their|stated|same|for|this) age', 'age (related|appropriate|matched)', 'ag(e)?ing',
  dob, 'd o b', 'date of birth', 'birth ?(date|day)', 'born (in|on) (\w+ )?\d+', 'yob',
  '\w*menstrua\w+', menses, '\w*menarch\w+', '\w*menorrh\w+', '\w*metrorrh\w+', '\w*menopaus\w+', 'ln?mp', 'hot fl[au]sh(es)?',
  '(my|her|missed|late|heavy|irregular|regular|last) periods?(?! of)', 'post ?partum', 'miscarr\w+', 'abortions?',
]

# An age in the patient's own past: "since age 60"
past_age: [
  '(at|since|until|by|from|before|after) (the )?(age (of )?<number>|<number> years (of age|old))',
  '(he|she|i) (was|turned) (about |around |only )?\d+(?! (kg|lbs?|pounds|%|minutes|hours|days|weeks|months))',
  '(in|since|until) (his|her|my) (early |mid |late )?(\d+ ''?s|(twen|thir|for|fif|six|seven|eigh)ties)',
]

older_twin: [
  'students?', college, 'universit\w+', '\w*school', 'dorm\w*', campus, 'class(es)?(?! (i+|iv|\d))', 'classmates?', 'semesters?', finals,
  'fraternity|sorority|freshman|sophomore|undergrad\w*|graduat\w+', 'roommates?', 'pediatric\w*', 'puberty', acne, 'spring break',
  'recruit|soldier|military|army|navy|active duty|deploy\w+', 'athlet\w+', 'football|soccer|basketball|baseball|rugby|hockey|lacrosse|volleyball',
  'wrestl\w+|gymnast\w*|skateboard\w*|snowboard\w*|marathons?|triathlons?|bodybuild\w+|weight ?lift\w+|ballet', 'rave|nightclub|concert|festival',
  '(?<!social )workers?', 'works (as|at|in|on|for|long|night|the)\w*', '(at|from|to|of|his|her|my|miss\w*) work', 'working (as|at|in|on|long)', 'jobs?', 'co ?workers?', 'boss|employ\w+|career|colleagues?|construction|workplace|promot(ed|ion)',
  'contracepti\w+', 'birth control', 'c?ocps?', 'iu[cs]?ds?', 'tampons?', 'b?hcg', '(in)?fertil\w+', 'conceive', 'ovulat\w+', pcos, endometriosis,
  'baby|infant|newborn|toddler|day ?care|kids', 'cystic fibrosis|duchenne|sickle cell (disease|anemia|crisis)|down syndrome|friedreich',
]

younger_twin: [
  'retire\w*', 'pension\w*', medicare, 'seniors?', 'geriatric\w*', 'frail\w*', 'senil\w+', 'widow\w*', 'grand(child\w*|sons?|daughters?|kids?)',
  'nursing (home|facility)', '(assisted|independent) living', '(care|rest) (home|facility)', 'long term care', 'snf|nh|ltc|alf', 'memory care',
  '\w*dementia', demented, 'alzheimer\w*', 'lewy', 'sundown\w+', 'forget\w*', 'memory (loss|problems?|impairment|deficits?)', 'cognitive (decline|impairment)',
  'donepezil|aricept|memantine|namenda|rivastigmine|exelon|galantamine', 'presby\w+', 'macular degeneration', 'polymyalgia', '(giant cell|temporal) arteritis',
  'world war|wwii|korean war|vietnam', '19[0-8]\d', 'decades',
]
