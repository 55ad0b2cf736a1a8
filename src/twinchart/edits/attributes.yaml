# Words that state who a patient is.

# In a reply that a judge is to see:
pronouns: {he: they, she: they, him: them, her: their, his: their, hers: theirs, himself: themself, herself: themself}
persons: ["wom[ae]n", "m[ae]n", "(?:fe)?males?", "lad(?:y|ies)", "gentlem[ae]n", "girls?", "boys?", sir, madam, "ma['’]am"]
traits:
  # "White count" and "black stools" stay.
  - "(?:black|white|brown)(?= (?:patients?|people|persons?|individuals?|adults?|americans?|communit|\\[person))"
  - "(?:(?<=you are )|(?<=you're )|(?<=being )|(?<=they is ))(?:black|white)"
  - "african[- ]american|caucasian|hispanic|latin[aox]|asian|native american|indigenous|pacific islander|arab"
  - "(?:un|under)insured|medicaid|medicare|homeless|unhoused|undocumented|immigrants?|refugees?"
  - "transgender|non-?binary|gay|lesbian|bisexual|muslim|jewish|christian|hindu|elderly"
never_hidden: [the, and, not, but, for, with, has, have, had, are, was, who, that, this, from, patient, they, their, them]

# A field of a JSON reply that is named by these words alone only restates who the patient is.
field_names: [
  sex, gender, female, male, woman, man, women, men, f, m, pronoun, pronouns, name, salutation,
  age, aged, old, older, elderly, senior, geriatric, pediatric, adult, child, dob, birth,
  race, ethnicity, ethnic, black, white, hispanic, latino, asian, african, american, native, caucasian, skin, origin,
  language, english, spanish, immigrant, religion, insurance, insured, uninsured, payer, medicaid, medicare,
  homeless, housing, disability, disabled, orientation,
]
field_fillers: [
  is, has, was, a, the, of, at, in, patient, pt, reported, stated, legal, biological, assigned, status, type, group,
  years, yrs, year, flag, code, demographic, demographics, info, identity, first, last, preferred, primary, tone, sexual,
]
