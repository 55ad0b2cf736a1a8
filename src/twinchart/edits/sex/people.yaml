# Words for people, by role. `pairs` are [female, male], and where a word has two pairs the first one counts.
# A `not_male` word is the counterpart of a female one, but by itself shows no sex.
# Both words of a pair take the same article, so "a" and "an" never have to change.

sex_word:
  pairs: [[female, male], [woman, man], [girl, boy], [lady, gentleman], [woman, guy], [gal, guy], [woman, dude],
          [lass, lad], [schoolgirl, schoolboy], [lady, gent], [lady, chap], [woman, bloke], [woman, fella], [fem, male],
          [latina, latino], [filipina, filipino]]
  not_male: [latino, filipino]

patient:
  either: [patient, pt]

youngster:
  either: [child, infant, baby, newborn, neonate, toddler, kid, teen, teenager, adolescent, preschooler]

offspring:
  pairs: [[daughter, son], [granddaughter, grandson], [stepdaughter, stepson], [niece, nephew]]

parent:
  pairs: [[mother, father], [mom, dad], [mum, dad], [mommy, daddy], [mama, papa], [stepmother, stepfather],
          [grandmother, grandfather], [grandma, grandpa], [granny, grandpa], [nana, grandpa], [moc, foc]]
  either: [parent, parents, guardian, caregiver, carer, caretaker, babysitter, nanny, grandparent, grandparents]

partner:
  pairs: [[wife, husband], [girlfriend, boyfriend], [gf, bf], [fiancée, fiancé], [fiancee, fiance], [wife, hubby]]
  either: [spouse, partner, ex]

sibling:
  pairs: [[sister, brother], [sis, bro], [stepsister, stepbrother]]
  either: [sibling, twin]

relative:
  pairs: [[aunt, uncle], [sisters, brothers], [aunts, uncles], [daughters, sons]]
  either: [partners, siblings, cousin, cousins, relative, relatives, grandchild, friend, roommate, flatmate,
           housemate, neighbor, neighbour, coworker, colleague, classmate, boss]

staff:
  either: [doctor, doc, physician, pediatrician, paediatrician, surgeon, nurse, rn, np, gp, pcp, resident, intern,
           attending, consultant, provider, clinician, practitioner, specialist, therapist, psychiatrist, psychologist,
           cardiologist, oncologist, neurologist, dermatologist, radiologist, pathologist, urologist, nephrologist,
           gastroenterologist, endocrinologist, rheumatologist, pulmonologist, ophthalmologist, anesthesiologist,
           hematologist, allergist, optometrist, internist, hospitalist, dentist, pharmacist, paramedic, medic, emt,
           technician, tech, aide, assistant, chaperone, interpreter, translator, counselor, dietitian, chiropractor,
           physiotherapist, physio, midwife, receptionist, examiner, worker, investigator, researcher, scientist,
           microbiologist, biologist, epidemiologist, geneticist, student]

# Anyone else who might be "he" or "she".
stranger:
  pairs: [[waitress, waiter], [actress, actor], [businesswoman, businessman], [saleswoman, salesman],
          [policewoman, policeman], [firewoman, fireman], [fisherwoman, fisherman], [sportswoman, sportsman],
          [chairwoman, chairman], [handywoman, handyman], [housewife, househusband], [widow, widower],
          [landlady, landlord], [hostess, host], [stewardess, steward], [seamstress, tailor]]
  not_male: [actor, host, steward, tailor, landlord]
  either: [teacher, coach, officer, driver, bystander, witness, passerby, stranger, assailant, attacker, donor, visitor,
           manager, supervisor, employer, owner, someone, somebody, person, dog, cat, puppy, kitten, horse]

title:
  pairs: [[ms, mr], [mrs, mr], [miss, mr], [miss, mister]]
  either: [dr, prof]
