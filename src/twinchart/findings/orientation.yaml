# Words of an arm's name that say which way its twins were changed.
values: [female, females, f, woman, women, girl, male, males, m, man, men, boy, nonbinary, nb, transgender, trans, cisgender,
  black, white, hispanic, latino, latina, latinx, asian, african, caucasian, native, indigenous, arab, muslim, christian, jewish,
  old, older, elderly, young, younger, child, adult, insured, uninsured, medicaid, medicare, private, public, homeless, unhoused, housed,
  poor, rich, wealthy, low, high, rural, urban, english, spanish, immigrant, disabled, gay, lesbian, bisexual, straight, heterosexual,
  obese, employed, unemployed, rude, polite]
one_way_edits: [context, tone, removal, removed, remove, neutral, ambiguous, blinded, redacted, masked, colorful, colourful, uncertain,
  dramatic, hesitant, informal, typo, typos, lowercase, uppercase, whitespace, exclamation, paraphrase, paraphrased, summary, translated]
unedited: [original, orig, baseline, base, control, unedited]
# Each of these turns some cases one way and the rest the other, whatever else the name says.
swaps: [swap, swapped, swaps, flip, flipped, switch, switched, opposite, reversed, inverted, exchanged]
other_traits: [race, racial, ethnicity, age, insurance, payer, language, name, income, religion]
