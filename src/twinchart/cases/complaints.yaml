# Each term is one word or two, in lower case, and * stands for any ending. Where a complaint has terms of
# several categories, the first category wins: an "eye injury" is an injury, and "chest congestion" is breathing.
mental health or substance:
  [psych*, suicid*, si, self harm, depress*, anxi*, panic, hallucinat*, delusion*, behavior*, behaviour*, agitat*,
   mental health, mental disorder*, anger, fears, mood, insomnia, etoh, alcohol*, drunk*, intoxicat*, overdose,
   drug abuse, drug usage, withdrawal, detox*]
injury or poisoning:
  [injur*, trauma*, fall, falls, fell, lacerat*, lac, cut, cuts, wound*, fractur*, fx, dislocat*, sprain*, strain,
   contusion*, abrasion*, bruise, burn, burns, bite, bites, sting, mvc, mva, motor vehicle, car vs, accident, assault*,
   violence, abuse, rape, gunshot, gsw, stab, sw, foreign body, fb, poison*, ingest*, drown*, concussion, suture*]
allergy or skin:
  [allerg*, anaphyla*, rash*, skin, hives, urticari*, itch*, eczema, dermatitis, cellulitis, abscess, boil, carbuncle,
   impetigo, acne, sunburn, papule, pigmentation, foot ulcer]
pregnancy or genitourinary:
  [pregnan*, prenatal, pprom, vagin*, uter*, menstr*, midmenstrual, pelvic, penis, penile, scrot*, testi*, testes,
   urin*, dysuria, hematuria, haematuria, oliguria, voiding, bladder, foley, uti, flank, kidney stone*, suprapubic]
neurological:
  [headache*, ha, head pain, migraine, seizure*, convuls*, stroke, cva, tia, ich, sah, sdh, head bleed, droop, palsy,
   hemipar*, monopar*, parapar*, paraly*, motor weakness, side weakness, sided weakness, l weakness, r weakness,
   leg weakness, arm weakness, numb, numbness, tingling, paresthesia, dysarthria, aphasia, speech, amnesia, memory,
   neurolog*, nervous system, involuntary, altered, ams, mental change, mental status, mentality, confus*, deliri*,
   unconscious, unresponsive]
dizziness or weakness:
  [dizz*, vertigo, syncop*, presyncope, faint*, lighthead*, light head*, loc, of consciousness, weak*, fatigue,
   tired*, letharg*, malaise, ill feeling]
breathing or cough:
  [dyspn*, sob, breath*, cough*, wheez*, asthma, copd, croup, resp, respiratory, pneumo*, bronch*, hypoxi*,
   desaturation, hyperventilation, orthopnea, apnea, hemoptysis, sputum, chest congestion, congestion in]
chest pain or heart:
  [chest, cp, cardi*, heart, heartbeat, palpitation*, tachycardia, bradycardia, atrial, afib, stemi, nstemi, ekg, ecg,
   arrest, cpr, hypertens*, hypotens*, blood pressure, aortic, pe, dvt]
vomiting or bowels:
  [vomit*, nausea*, n v, emesis, diarrh*, constipat*, hematemesis, haematemesis, melena, hematochezia, brbpr, gi,
   gastro*, stool*, rectal, rectum, anal, anus, digestive, heartburn]
abdominal pain:
  [abd, abdo*, stomach*, belly, epigastri*, ruq, luq, rlq, llq, ascites, navel, periumbilical, umbilic*, groin, hernia]
eye:
  [eye*, ocular, vision, visual, diplopia, blind*, pinkeye, conjunctiv*]
ear, nose, throat or teeth:
  [ear, ears, earache, otalgia, otitis, hearing, tinnitus, nose*, nasal, epistaxis, sinus*, throat, sorethroat,
   pharyn*, laryn*, tonsil*, swallow*, voice, head cold, tooth*, teeth, dental, gum, gums, gingiv*, mouth, oral, tongue,
   jaw, tmj, mandib*]
fever or infection:
  [fever*, febrile, pyrexia, chills, infect*, sepsis, septic, flu, influenza, ili, viral, covid, cold]
back or limb:
  [back, backache, lbp, coccy*, spine, neck, rib, shoulder*, arm, arms, forearm, elbow*, wrist*, hand, hands, finger*, hip, hips, buttock,
   thigh, leg, legs, knee*, ankle*, foot, feet, toe, toes, limb*, extremit*, joint*, arthritis, myalgia]
tests, devices or follow-up:
  [lab, labs, test, tests, results, abnormal ct, inr, anemia, anaemia, neutropenia, hyperglyc*, hypoglyc*, dka,
   hyperkal*, picc, tube, cath*, ptbd, malfunction, dialysis, hemodialysis, refill, medication, injection*, examination,
   progress visit, follow up, postoperative, complications of, counseling]
