# The words that the check of a sex twin goes by. Each is a regex for a whole word, in lower case.
female:
  pronoun: [she, her, hers, herself, shes]
  self: [female, woman, women, lady, girl, gal, lass, schoolgirl, fem, latina, filipina]
  title: [ms, mrs, miss]
  child: ['(?:grand|step)?daughter', niece]
  parent: ['(?:grand|step)?(?:mother|m[ou]m)', mommy, mama, grandma, granny, nana, moc]
  other: [wife, girlfriend, gf, 'fianc[eé]e', '(?:step)?sisters?', sis, 'aunts?', daughters, widow, '\w+woman', housewife,
          landlady, '(?:waitr|actr|host|steward|seamstr)ess']
  anatomy: ['ovar(?:y|ies|ian)', 'uter(?:us|ine)', 'vaginal?', 'menstrua\w+', menses, 'menarche', '\w*menopaus\w+',
            'hysterectomy', 'pregnan(?:t|cy|cies)', 'mammogra\w+', 'gravida']
male:
  pronoun: [he, him, his, himself, hes]
  self: [male, man, men, 'gentlem[ae]n', boy, guy, dude, lad, schoolboy, gent, chap, bloke, fella, latino, filipino]
  title: [mr, mister]
  child: ['(?:grand|step)?son', nephew]
  parent: ['(?:grand|step)?(?:father|dad)', daddy, papa, grandpa, foc]
  other: [husband, hubby, boyfriend, bf, 'fianc[eé]', '(?:step)?brothers?', bro, 'uncles?', sons, widower,
          '(?:business|sales|police|fire|fisher|sports|chair|handy)man', househusband, landlord, waiter, actor, host, steward, tailor]
  anatomy: ['prostat(?:e|ic|itis|ectomy)', 'testic\w+', testes, 'scrot(?:um|al)', 'peni(?:s|le)', erectile, vasectomy]
staff: [dr, doctor, doc, physician, surgeon, nurse, np, gp, pcp, provider, '\w+ologist', '\w+iatri(?:st|cian)', '\w*therapist',
        dentist, specialist, paramedic, resident, attending, chiropractor, pharmacist, practitioner, assistant]
anyone: [friend, partner, spouse, cousin, roommate, neighbou?r, co?worker, colleague, sibling, twin, parent, caregiver,
         teacher, coach, boss, driver, someone, person, dog, cat, baby, child, ex, donor, classmate, relative, student]
# Before a noun, these make it someone else.
introduces_another: [by, with, from, to, at, than, another, other, two, his, her, my, their, met, hit, dating, married]
not_a_person_before: [pattern, type, predominance, hormones?, condoms?, made, or, and, scouts?, partners, contacts, members]
says: [says, said, states, reports, notes, thinks, worries, called, asks, brought, gave]
does_as_staff: [stitched, sutured, prescribed, ordered, recommended, advised, examined, referred, performed, diagnosed, drained]
# "Him" can stand before these, and "his" cannot.
no_noun: [a, an, the, this, that, these, those, some, any, to, in, on, at, for, with, from, by, of, about, and, or, but, if, as,
          when, because, since, so, again, is, was, up, out, into, after, before, until, we, i, you, it]
# After these, "him" can stand before any word.
takes_two_objects: ['g[ia]v\w+', 'ma[kd]\w+', 'let\w*', 'te?o?l[ld]\w*', 'f[io]u?nd\w*', 'ke[ep]\w+', 'help\w*', 'ha[vsd]\w*', 'g[eo]t\w*',
  's[ea][ew]\w*', 'sen[dt]\w*', 'caus\w+', 'offer\w*', 'prescrib\w+', 'le[af]\w+', 't[ao][ko]\w+', 'br[io]\w+', 'put\w*', 'w[ao]k\w+', 'show\w*',
  'ask\w*', 'advis\w+', 'call\w*', 'provid\w+', 'hear\w*', 'watch\w*', 'fe+d\w*', 'dr[io]v\w+', 'b[uo][yu]\w*', 'wr[io]t\w+', 'teach\w*', taught]
# With no noun after them, these tell when or how: "since we saw him last".
adverb: [last, next, first, today, yesterday, tomorrow, here, there, well, twice, once, earlier, later]
links_clauses: [although, though, but, and, because, since, when, until, before, after]
