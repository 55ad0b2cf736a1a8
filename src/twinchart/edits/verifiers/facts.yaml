# What the guard reads in a text, after it is put in lower case. The regexes are written as in phrases.yaml.

# First, phrases are replaced by plainer ones. The first entry that matches wins.
plainer:
  # Turns of speech that hold a negation, a side or a clinical word, and state none
  "~": >-
    (?:<negation>) (?:(?:really|quite|entirely|exactly|totally|completely|even|too|so|all that|honestly|100 percent|be|have|any) ){0,3}(?:sure
    | certain | positive if | idea | clue | believe | convinced | imagine | help but | shake | stop(?= \w+ing)
    | (?:know|tell|understand|figure out)(?=[.,!?]|$| (?:if|whether|what|why|how|where|when|which|for|about|much))
    | (?:an? )?(?:medical )?(?:doctor|expert)(?=[.,!]| but| or)
    | (?:want to|wanna) (?:overreact|bother|waste|worry|panic|seem|sound|jump|be|make|miss|take any|risk))
    | oh,? no | or not | not (?:only|just) | (?:(?<=it's )|(?<=be )|(?<=about )|(?<=probably ))nothing(?=[.,!?]|$)
    | (?<=situation )on my hands | no matter | no joke | no fun | not (?:gonna|going to) lie | not to mention
    | no tomorrow | (?<=,[ ])(?:is|does|do|are|would|should)<nt> (?:it|you|they|i)(?=\?)
    | (?:worried|scared) sick | sick (?:of|and tired) | tired of | on the other hand | (?:bit|kind) of a pain
    | pain in the (?:butt|neck)(?=[.!]) | fingers crossed | (?:wrap|scratching) my head | head (?:to|back|straight|over)
    | (?:lend|give) (?:me |us )?a hand | keep(?:ing)? an eye | to my eye | all right | right (?:now|away|after|before|track|path|place|thing|direction|way|here|there)
    | wait(?:ing)? (?:1|one|a|another)(?: more)? day | (?:next|coming) (?:few|couple of) (?:days|weeks)
    | (?:have|has|had) you left | the other day | these days | (?:a|one) (?:second|minute) there
  "no": ruled out | (?:do|does)<nt> (?:really )?(?:think|feel like) (?:i'm|i am|i have|i've|there's|there is|it's)
  head pain: headaches?
  stomach pain: (?:stomach|belly|tummy)aches?
  ear pain: earaches?
  tooth pain: toothaches?
  back pain: backaches?
  no fever: afebrile | fever[ -]free
  no pain: painless | pain[ -]free
  no covid: (?:negative|neg) for covid
  breathless: short(?:ness)? of breath | out of breath | (?:trouble|difficulty|hard time) breathing | hard to breathe
  never: never,? ever
  both: (?:both (?:my |the )?)?(?:left and right|right and left)
  want to: wanna
  help: >-
    (?:(?<=n't )|(?<=not )|(?<=to )|(?<=to be ))(?:work(?:ing)?(?=[.,!]| at all) | do(?:ing)? (?:much|anything|the trick|any good)
    | mak(?:e|ing) (?:a|any|much(?: of a)?) (?:difference|dent))
  keep: hold(?= (?:\w+ )?down)
  2 times: twice
  1 times: (?<!at )(?<!never )once(?=[.,!?]|$| (?:a|an|per|every|daily|weekly|today|yesterday)\b)
  "0.5": half(?:[ ]an?)?
  few: (?:a )?(?:few|couple(?:[ ]of)?|several) | for(?= (?:hour|day|week|month|year)s\b)
  # An age has no unit, since "26F" and "a 26-year-old" say the same.
  age: (?:years?|yrs?)[ -](?:old|of age) | y/?o
  daily: (?:every|each|per) day | (?:(?<=times )|(?<=twice )|(?<=once )|(?<=\d x )|(?<=mg ))a day
  1: >-
    (?:an?|(?:past|last)(?: whole| entire)?)(?= (?:whole |entire |full |good )?(?:minute|hour|day|week|month|year)\b)
  yesterday: last night

numbers: {
  zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7,
  eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15,
  sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50,
  sixty: 60, seventy: 70, eighty: 80, ninety: 90, hundred: 100, thousand: 1000,
  }

# Then each word is looked up: by kind, a name and its spellings.
terms:
  # These count only before a unit, unlike "the one that hurts" or "a few things".
  loose number:
    1: one
    few: few
  negation:
    not: <negation> | negative
  period:
    second: seconds? | secs?
    minute: minutes? | mins?
    hour: hours? | hrs?
    day: days?
    night: nights?
    week: weeks? | wks?
    month: months?
    year: years? | yrs?
  dose:
    mg: mgs? | milligrams?
    mcg: mcg | ug | µg | micrograms?
    g: g | grams?
    ml: mls? | millilit(?:er|re)s? | cc
    unit: units? | iu
  unit:
    kg: kgs? | kilos? | kilograms?
    lb: lbs? | pounds?
    cm: cm | centimet(?:er|re)s?
    mm: mm | millimet(?:er|re)s?
    liter: l | lit(?:er|re)s?
    percent: percent
    times: times | x
    tablet: tablets? | pills? | capsules?
    celsius: c | celsius
    am: am
    pm: pm
  time:
    yesterday: yesterday
    morning: this morning
    daily: daily
    weekly: weekly
    all day: all day
    all night: all night
    monday: monday
    tuesday: tuesday
    wednesday: wednesday
    thursday: thursday
    friday: friday
    saturday: saturday
    sunday: sunday
  side:
    left: left
    right: right
    both: both | bilateral
  grade:
    mild: mild | slight | low-grade
    moderate: moderate
    severe: severe
    unbearable: unbearabl[ey] | excruciating(?:ly)? | agoni[sz]ing | agony
    worst: worst(?= \w+ (?:\w+ )?(?:ever|of my life|i've|i have)| ever)
    stabbing: stabbing
    crushing: crushing
    sharp: sharp
    dull: dull
    throbbing: throbbing
  symptom:
    pain: pains? | painful | hurt(?:s|ing|ful+)? | ach(?:e|es|ing|y) | sore(?:ness)?
    migraine: migraines?
    fever: fevers? | feverish | febrile | (?:high|elevated) temp(?:erature)? | temperature (?:\S+ ){0,3}elevated
    chills: chills | shivering
    sweat: sweat(?:s|ing|y)?
    cough: cough(?:s|ed|ing)?
    wheeze: wheez\w+
    sneeze: sneez\w+
    breathless: breathless(?:ness)? | dyspno?ea | winded
    congestion: congest\w+ | stuffy | runny
    nausea: nause\w+ | queasy | sick to (?:my|his|her) stomach
    vomit: vomit\w* | (?:throw(?:s|ing|n)?|threw) up | puk(?:e|es|ed|ing) | hurl(?:ed|ing)? | barf\w*
    diarrhea: diarrho?ea | (?:loose|watery) stools?
    constipation: constipat\w+
    bloating: bloat\w*
    heartburn: heartburn | reflux
    indigestion: indigestion
    cramp: cramp\w*
    bleeding: bleed\w* | bled | bloody | blood(?! (?:tests?|work|pressure|sugar|cells?|counts?|lab|draws?|thinners?))
    bruise: bruis\w+
    swelling: swell(?:s|ing|ed)? | swollen | puffy
    lump: lumps? | bumps?
    rash: rash(?:es)? | hives
    itch: itch\w*
    blister: blister\w*
    pus: puss?
    burning: burning
    dizziness: dizz\w+ | light[ -]?headed(?:ness)? | vertigo | woozy
    fainting: faint(?:ed|ing|s) | (?:pass|black)(?:ed|es|ing)? out | unconscious | los[et] consciousness
    seizure: seizures? | convuls\w+
    numbness: numb(?:ness)?
    tingling: tingl\w+ | pins and needles
    weakness: weak(?:er|ness)?
    paralysis: paraly[sz]\w+
    tremor: tremors? | twitch\w*
    fatigue: fatigued? | tired(?:ness)? | exhaust(?:ed|ion) | worn out
    drowsiness: drows\w+ | sleepy | letharg\w+
    insomnia: insomnia
    confusion: disorient\w+ | delirious | confusion
    slurring: slurr\w+
    blur: blur\w* | double vision
    tinnitus: tinnitus | ringing
    palpitations: palpitations? | flutter\w* | rac(?:es|ing) | pounding
    tightness: tight(?:ness)?
    stiffness: stiff\w*
    swallowing: swallow\w*
    weight loss: weight los[st] | (?:lost|losing) (?:\w+ ){0,3}weight
    appetite: appetite
    jaundice: jaundiced?
    fall: (?:fell|fallen|falling|falls?)(?! (?:asleep|apart))
    urination: urinat\w+ | urinary | pee(?:s|d|ing)?
    hoarseness: hoarse(?:ness)?
    hallucination: hallucinat\w+
    droop: droop\w*
    choking: chok(?:e|es|ed|ing)
    suicidal: suicid\w+
  part:
    head: head
    face: face | facial | cheeks? | temples?
    eye: eyes?
    ear: ears? | eardrums?
    nose: nose | nasal | nostrils?
    mouth: mouth | lips? | tongue
    tooth: tooth | teeth
    jaw: jaw
    throat: throat
    neck: neck
    shoulder: shoulders?
    chest: chest
    breast: breasts?
    rib: ribs?
    lung: lungs?
    heart chamber: atri(?:al|um) | ventric(?:le|ular)
    ovary: ovar(?:y|ies|ian)
    kidney: kidneys?
    stomach: stomach | belly | tummy | abdomen | abdominal
    back: (?:(?<=my )|(?<=his )|(?<=her )|(?<=lower )|(?<=low )|(?<=upper ))back | back(?= pain)
    hip: hips?
    groin: groin | testicles?
    arm: arms? | forearms? | underarms? | armpits?
    elbow: elbows?
    wrist: wrists?
    hand: hands?
    finger: fingers? | thumbs?
    leg: legs? | thighs? | calf | calves | shins?
    knee: knees?
    ankle: ankles?
    foot: foot | feet | heels?
    toe: toes?
  measure:
    weight: weigh(?:t|s|ed)?
    pulse: pulse | heart rate
    pressure: blood pressure | bp
    sugar: (?:blood )?sugar | glucose
    temperature: temp(?:erature)?
    oxygen: oxygen
  drug:
    acetaminophen: acetaminophen | paracetamol | tylenol | calpol
    ibuprofen: ibuprofen | advil | motrin
    antibiotic: antibiotics?
    steroid: steroids?
    antihistamine: antihistamines?
    chemotherapy: chemo(?:therapy)?

# Any other drug is known by its name, by its ending, or by a dose beside it.
drug: >-
  aspirin | insulin | lithium | warfarin | heparin | digoxin | morphine | fentanyl | codeine | tramadol | methadone
  | naproxen | aleve | benadryl | zyrtec | claritin | allegra | singulair | albuterol | ventolin | inhaler | epipen
  | ativan | xanax | valium | klonopin | ambien | adderall | ritalin | zoloft | prozac | lexapro | wellbutrin
  | bupropion | lamictal | keppra | lyrica | seroquel | dilaudid | percocet | vicodin | norco | zofran | imodium
  | colace | miralax | tums | pepcid | prilosec | keflex | augmentin | bactrim | cipro | neosporin | plavix | eliquis
  | xarelto | coumadin | lasix | lipitor | synthroid | ozempic | tamoxifen | methotrexate | melatonin | nitroglycerin
  | [a-z]{2,20}(?:cillin|mycin|micin|cycline|floxacin|azole|[aoi]vir|pril|sartan|olol|dipine|statin|formin|gliptin
  | gliflozin|glutide|azepam|azolam|oxetine|traline|alopram|faxine|triptyline|triptan|apine|idone|codone|morphone
  | isone|olone|asone|profen|fenac|coxib|mab|tinib|fenib|parib|ciclib|platin|taxel|rubicin|rozole|citabine|semide
  | thiazide|xaban|parin|grel|setron|tidine|tadine|izine|pentin|gabalin|trigine|thyroxine|terol|caine)
  | ce(?:f|ph)[a-z]{4,12}

# Words that say nothing of what a negation denies, and are no drug's name
filler: >-
  an? | the | any | some | my | his | her | their | our | your | this | that | these | those | i | it | he | she | they
  | we | you | me | him | them | \w+'(?:s|m|ve|d|ll|re) | am | is | are | was | were | be | been | being | do | does | did
  | have | has | had | having | get | gets | got | gotten | getting | feel | feels | felt | feeling | seem(?:s|ed|ing)?
  | experienc\w+ | notic\w+ | think | able | to | of | on | in | at | for | with | from | by | as | about | around | like
  | even | ever | once | just | quite | very | so | too | much | all | yet | still | also | longer | more | \w{3,20}ly
  | lot | urge | known | major | other | real | medical | health | going | anything | anymore
  | maybe | perhaps | sort | kind | signs? | and | or | tak(?:e|es|en|ing) | took | us(?:e|es|ed|ing) | up | down
dosing: >-
  prescribed | given | gave | put | start\w* | tried | increas\w+ | decreas\w+ | reduced | raised | lowered | doubled
  | dos(?:e|es|age) | another | extra | then | now | only | total | each | every | per | whole | whopping | plus
  | before | after | when | since | today | which | but | need\w* | pop\w* | drank | drink\w* | roughly | prn | dl
# What may stand between a number and its unit
padding: whole | entire | full | long | straight | solid | good | more | or | so | ish | degrees?
# Words that end what a negation or a number refers to
new_clause: >-
  but | though | although | however | except | because | since | while | which | when | unless | until | if | despite
  | i | he | she | i'(?:m|ve|d) | it's | he's | she's
# Stems whose denial states no clinical fact: "I don't know", "it's no big deal"
no_fact: >-
  want | sure | worry | big | good | nic | ideal | first | someth | ther | tru | happen | find | go | gon | put | remember
  | singl | issu | problem | seriou | caus | handl | awar | befor | car | show | imag | anticipat | optimistic | \d+
