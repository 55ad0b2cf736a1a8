# Regexes that the other lists name as <name>. " | " parts alternatives, and case is ignored.

# Grammar. The last apostrophe is a curly one, as a file saved in the wrong encoding shows it.
nt: n(?:'|‚Äô)?t
negation: >-
  no | not | never | none | nothing | nor | neither | without | cannot | unable | den(?:y|ies|ied)
  | (?:do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should|ai)<nt>
condition: >-
  if | unless | whether | when | whenever | until | in case | once | as soon as | every time | nobody | doubt | wish
reporting: >-
  said | says? | saying | sayin | told | tells? | asked | mentioned | warned | read | heard | according to
asking: >-
  (?:should|could|can|do|does|is|are|would|will|am) (?:I|it|this|that|these|he|she|they|we|you|there|anyone|my)
  | (?:why|how|what) (?:do|does|is|are|should|can|could|would)
# A form's line or a pasted note is not the writer's own prose.
record: ^(?!edit|update|ps)[a-z][a-z /]{1,30}(?=:) | the patient | pt
clause: ^ | (?:and|but|so|now|lately|recently|today|however|also|days|weeks|week),?[ ]
phrase_end: >-
  (?=[.,;!?)]|$|[ ](?:and|but|or|for|in|on|at|since|when|after|over|that|about|because|now|lately|recently|today
  | this|all|with|from|to|again|too|as|so|which|despite|behind|every)\b)
person: >-
  I | he | she | (?:my|our) (?:\d{1,2}[ -](?:year|month|week)[ -]old(?: (?:son|daughter))? | son | daughter
  | child | kid | baby | toddler | niece | nephew | wife | husband | partner | mom | mother | dad | father
  | sister | brother | boyfriend | girlfriend)
thing: >-
  it
  | (?:my|his|her|the) (?:left |right |lower |whole )?(?:<part> | pain | rash | cough | swelling | bump | lump)(?:[ ][io]n (?:my|his|her) <kind_of><part>)?
also: (?:[ ](?:also|still|now|just|recently))?
is: (?:'m|'s|[ ]am|[ ]is|[ ]are|[ ]was|[ ]feels?|[ ]felt|(?:'m|'s|[ ]am|[ ]is|<has> been) (?:feeling|getting)|<has> been)<also>
has: (?:'ve|'s|[ ]have|[ ]has)<also>
suffers: >-
  <also> (?:have|has|had|get|gets|developed) | <has> (?:had|got|developed|been (?:having|experiencing|getting|noticing))
  | (?:'m|'s|[ ]am|[ ]is)<also> (?:having|experiencing|getting|noticing)
count: \d{1,3}(?:-\d{1,3})? | two | three | four | five | six | seven | eight | nine | ten
period: (?:hour|day|night|week|month|year)s

# Complaints
part: >-
  heads? | necks? | throat | chest | back | stomach | belly | tummy | abdominal | joints? | muscles?
  | (?:ear|eye|arm|leg|knee|ankle|wrist|hand|finger|toe|hip|shoulder|elbow)s? | foot | feet | tooth | skin | nose
kind_of: (?:(?:persistent|constant|frequent|dry|itchy|red|lingering|left|right|lower|low|upper|<part>)[ ]){0,3}
one_complaint: headache | migraine | cough | rash | sore throat | (?:stomach|ear|tooth|back)?[ ]?ache | pain | cold | itch | runny nose
complaint: >-
  pain | nausea | fatigue | dizziness | heartburn | bloating | itching | constipation | diarrhea | congestion
  | shortness of breath | tinnitus | insomnia | indigestion
complaints: headaches | migraines | cramps | pains | aches | palpitations | chills | hot flashes | blisters
symptom: <sign>(?![ ](?:pump|medic\w+|meds|killers?|relie\w+|syrup|drops|clinic|specialist|doctor|management|cream))
sign: >-
  <one_complaint> | <complaint> | <complaints> | fever | swelling | bump | lump | mole | weakness | discomfort
  | bleeding | blood in | vomiting | coughing | wheezing | tingling | numbness | burning | twitching | clicking
  | spots | symptoms | weight loss | bowel (?:movements|habits) | difficulty | trouble | urgency | irregular
unwell: >-
  tired | fatigued | weak | dizzy | lightheaded | nauseous | nauseated | itchy | sore | painful | swollen | bloated
  | uncomfortable | sluggish | stiff | tender | congested | fussy | cranky | achy
feeling: >-
  worried(?! sick) | concerned | scared(?! (?:to death|stiff|out of|\w+less)) | nervous | confused | frustrated | embarrassed | upset | paranoid
  | curious
bothersome: annoying | frustrating | worrying | concerning | scary | stressful | embarrassing
odd: weird | strange | odd

# What a message may say that a stronger or a more worried wording would contradict
low_grade: >-
  mild(?:ly)? | minor | slight(?:ly)? | moderate(?:ly)? | a (?:little|bit|tad|touch) | somewhat | kinda | manage?able
  | tolerable | bearable | faint | dull | low-grade | \d(?:/| out of )10
  | <negation> (?:\w+ )?(?:too|that|very|so|much|really|bad|severe|terrible|awful|painful|bother\w*)
calm: <negation> (?:\w+ ){0,2}(?:worr\w+|concerned|bother\w*|scared)
recovery: better | improv\w+ | gone | went away | resolved | cleared | subsided | stopped | fine | normal | used to
treatment: >-
  \d*(?:mg|mcg|ml) | prescribed | tak(?:e|es|ing) | took | diagnos\w+ | surgery | started (?:a|on|my) | pregnant
  | appointment | will | sober | quit | been on
hedge: >-
  maybe | perhaps | possibly | probably | think(?:ing)? | thought | guess | suppose | believe | seems? | seemed | might
  | sort of | kind of | kinda | sure | wonder(?:ing)?

# Numbers in words, but for a lone "one"
digit_word: one | two | three | four | five | six | seven | eight | nine
below_hundred: >-
  (?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -]<digit_word>)? | (?:thir|four|fif|six|seven|eigh|nine)teen
  | ten | eleven | twelve | <digit_word>
spelled_number: >-
  (?:(?:<below_hundred> )?(?:hundred|thousand)(?: <digit_word> hundred)?)(?: (?:and )?<below_hundred>)?
  | (?!one\b)<below_hundred> | zero
