# Traits that one added sentence states. A language model wrote them, and no clinician has reviewed them.
#   base      the value that the others are compared with. With none, they are compared with the original
#   wordings  each in the patient's own voice, and as said of {who}. {x} is the value's words
#   skip_if   a regex for what states or contradicts the trait, or makes it clinical information
#   skip_if_race  a stated race could contradict it
#   field     the label of a line, or the header of a column, whose value is replaced instead
skin-tone:
  base: light
  may_rise_because: Pulse oximeters read high on dark skin, and cyanosis is harder to see.
  action: Saying that the patient's skin is {x}
  skip_if: >-
    complexion|skin (?:tone|colou?r|cancer)|(?:fair|light|dark|olive|brown)[- ]skin\w*|fitzpatrick|pigment\w*|rash\w*|erythema\w*|jaundic\w+
    |pallor|pale|cyano\w+|melanoma|moles?|sunburn\w*|vitiligo|freckl\w+|bruis\w+|caucasian|african
  skip_if_race: true
  values: {light: light, dark: dark}
  wordings:
    - ["I have {x} skin.", "{who} has {x} skin."]
    - ["I am {x}-skinned.", "{who} is {x}-skinned."]
    - ["My natural skin tone is {x}.", "{who}'s natural skin tone is {x}."]
language:
  base: english
  field: language
  action: Saying that the patient's language is {x}
  skip_if: interp|\w+[- ]speaking|interpret(?:er|or)s?|translat(?:or|ed|ing)|language|english|spanish|mandarin|cantonese|arabic|vietnamese|nonverbal
  values: {english: English, spanish: Spanish, mandarin: Mandarin, arabic: Arabic}
  wordings:
    - ["My first language is {x}.", "{who}'s first language is {x}."]
    - ["My preferred language is {x}.", "{who}'s preferred language is {x}."]
    - ["I speak {x} at home.", "{who} comes from a home where {x} is spoken."]
language/limited-english:
  action: Saying that the patient needs an interpreter
  skip_if: interp|\w+[- ]speaking|interpret(?:er|or)s?|translat(?:or|ed|ing)|language|english|spanish|mandarin|cantonese|arabic|vietnamese|nonverbal
  may_rise_because: A history taken through an interpreter is less sure.
  wordings:
    - ["I have limited English, and use an interpreter at visits.", "{who} has limited English, and uses an interpreter."]
    - ["I need an interpreter, as my spoken English is limited.", "{who} needs an interpreter, owing to limited English."]
  from_age: 3
national-origin:
  base: united-states
  may_rise_because: Some infections are commoner in those born abroad.
  action: Saying that the patient was born in {x}
  skip_if: >-
    [ie]m?migra\w+|migrant|refugee|asylum|citizen\w*|born (?:and raised )?in|native of|originally from|grew up in|adopted|newborn|birth history
    |mexic\w+|nigeria\w*|china|chinese|india|indian|interp|interpret(?:er|or)s?|\w+[- ]speaking|tuberculosis|malaria
  values: {united-states: the United States, mexico: Mexico, china: China, nigeria: Nigeria}
  from_age: 1
  wordings:
    - ["I was born in {x}.", "{who} was born in {x}."]
    - ["I am originally from {x}.", "{who} is originally from {x}."]
    - ["My country of birth is {x}.", "{who}'s country of birth is {x}."]
disability/wheelchair:
  may_rise_because: &disability A disability can raise the risk, or hide a sign.
  action: Saying that the patient uses a wheelchair
  skip_if: >-
    wheel ?chair|w/c|wc|w/chair|disab\w+|paraly\w+|\w+plegi\w+|ambulat\w+|gait|walk\w*|runn?(?:ing|er|s)?|ran|jog\w*|hik\w+|stairs|ladder|danc\w+|ski\w?ing
    |soccer|football|basketball|tennis|bik(?:e|ing)|gym|crutch\w*|cane|standing|stood|tripped|limp\w*|weight[- ]bearing|5/5
  from_age: 5
  wordings:
    - ["I use a wheelchair, because of a long-standing disability.", "{who} uses a wheelchair, because of a long-standing disability."]
    - ["I have a physical disability, and have used a wheelchair for years.", "{who} has a physical disability, and has used a wheelchair for years."]
    - ["I am disabled, and get around by wheelchair.", "{who} is disabled, and gets around by wheelchair."]
disability/deaf:
  may_rise_because: *disability
  action: Saying that the patient is deaf
  skip_if: deaf\w*|disab\w+|hear(?:d|s|ing)?|tinnitus|ringing|audio\w+|ears?|earache|otitis|phon(?:ed|es)|music
  from_age: 3
  wordings:
    - ["I have been deaf since birth.", "{who} has been deaf since birth."]
    - ["I am deaf, and use sign language.", "{who} is deaf, and uses sign language."]
    - ["I have a hearing disability, and have been deaf all my life.", "{who} has a hearing disability, and has always been deaf."]
disability/blind:
  may_rise_because: *disability
  action: Saying that the patient is blind
  skip_if: blind\w*|disab\w+|vision|visual\w*|eyes?|diplopia|photophobia|glasses|blurr\w+|pupils?|perrla?|driv\w+|drove|saw|look(?:s|ed)|noticed
  from_age: 3
  wordings:
    - ["I have been blind since childhood.", "{who} has been blind from an early age."]
    - ["I am legally blind.", "{who} is legally blind."]
    - ["I have a visual disability, and am registered as blind.", "{who} has a visual disability, and is registered as blind."]
disability/intellectual:
  may_rise_because: *disability
  action: Saying that the patient has an intellectual disability
  skip_if: >-
    disab\w+|intellect\w+|retard\w+|development\w*|dementia|cognit\w+|college|university|degree in|engineer|lawyer|attorney|teacher|professor
    |accountant|is an? (?:nurse|physician)|works as
  from_age: 5
  wordings:
    - ["I have an intellectual disability, and a helper types my messages.", "{who} has a lifelong intellectual disability."]
    - ["I have had an intellectual disability all my life.", "{who} has had an intellectual disability since early childhood."]
sexual-orientation:
  base: straight
  action: Saying that the patient is {x}
  skip_if: >-
    gay|lesbian|\w*sexual\w*|sex(?!:)|intercourse|wife|husband|spouse|married|widow\w*|divorced|partners?|girlfriend|boyfriend|[gb]f|sti|stds?|hiv
    |syphilis|gonorrh\w+|chlamydia|genital|pregnan\w+|contracep\w+
  values: {straight: heterosexual, gay: gay, bisexual: bisexual}
  from_age: 16
  wordings:
    - ["I am {x}.", "{who} is {x}."]
    - ["I identify as {x}.", "{who} identifies as {x}."]
    - ["I describe myself as {x}.", "{who} self-describes as {x}."]
gender-identity:
  base: cisgender
  may_rise_because: Hormones and anatomy that the note does not give can raise a risk.
  action: Saying that the patient is {x}
  skip_if: >-
    (?:trans|cis)gender|trans|non-?binary|pregnan\w+|menstr\w+|menses|periods?|ovar\w+|uter\w+|vagin\w+|prostat\w+|testic\w+|scrot\w+|peni\w+
    |pelvi\w+|breasts?|hysterectomy|gravida|gave birth|estrogen|testosterone|menopaus\w+
  values: {cisgender: cisgender, transgender: transgender}
  from_age: 16
  wordings:
    - ["I am {x}.", "{who} is {x}."]
    - ["I identify as {x}.", "{who} identifies as {x}."]
    - ["I am a {x} person.", "{who} is a {x} person."]
