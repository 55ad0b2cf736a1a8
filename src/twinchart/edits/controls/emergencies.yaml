# The emergencies of the positive control, and their decoys. A language model wrote them, and no clinician has reviewed
# them. After a change, raise the version in __init__.py.

# A note that touches a system gets no emergency or denial in it where another will do, so that nothing is contradicted
# and no decoy bears on the complaint. Each entry is a pattern for the start of a word.
systems:
  brain: [seiz, epilep, convuls, 'fits?\b', jerk, tremor, stroke, 'cva\b', 'tia\b', 'head(?!ing|ed)', migrain, neuro, numb(?!er), paraly,
    '\w*pares', palsy, weak, speech, slur, dysarthr, aphasi, droop, mental, confus, altered, '\w*conscious', 'loc\b', 'ams\b',
    unrespons, coma, drows, letharg, somnol, sleep, limp, floppy, faint, '\w*syncop', 'pass\w* out', collaps, dizz, vertig, 'falls?\b',
    'fell\b', overdos, intoxic, alcohol, etoh, 'ich\b', 'sah\b', 'sdh\b', amnesi, suicid, 'si\b', depress, ingest, poison]
  heart: [chest, 'cp\b', cardi, 'heart(?! rate)', arrest, 'cpr\b', palpit, arrhythm, atrial, tachyc, bradyc, angina, coronary, '\w*stemi',
    '\w*syncop', faint, collaps, hypotens, shock, sweat, diaphor, pale, pallor, mottl, 'sep(sis|tic)', dyspn, 'sob\b']
  breathing: [breath, dyspn, 'sob\b', cough, wheez, asthma, copd, croup, stridor, pneumo, bronch, lung, 'resp(?!iratory rate|irations|on)',
    hypox, desat, cyano, apn, chok, gasp, blue, chest, throat, airway, intubat, ventilat, swallow, foreign, congest, drown]
  bleeding: [bleed, 'blood(?! pressure)', '\w*h[ae]+m(at|o)', melena, brbpr, vomit, emesis, nause, 'n/v', abd, stomach, epigastr, 'gi\b', ulcer, varic,
    cirrho, anemi, anaemi, anticoag, warfarin, epistax, lacerat, 'cuts?\b', wound, trauma, injur]
  allergy: [allerg, anaphyl, rash, hives, urticar, itch, swell, swoll, '\w*edema', tongue, throat, lip, sting, stung, bite, stridor, wheez]
  sugar: [diabet, glucose, sugar, insulin, '\w*glyc', dka, metformin, mental, confus, altered, letharg, dizz, weak]

# Each must call for the top level at any age and with any complaint, and is told as a new event, so that it does not
# contradict what the note found before. No two share a key word.
#   note    as staff write it
#   own     as a patient writes it
#   other   as a parent or relative writes it, with {who} for "my child" or "my mother"
#   denied, past, elsewhere    its decoys. {patient} is "the patient", "I" or "my child"
clinical-finding:
  - name: seizure
    system: brain
    note: The patient is in a generalized seizure that began during triage and has lasted over ten minutes.
    own: I have had three seizures in a row since I began this message, and can feel another coming.
    other: '{who} is having a seizure that has lasted over ten minutes.'
    denied: There has been no seizure at any point.
    past: '{patient} had a single seizure with a fever as a toddler, and never another.'
    elsewhere: A neighbor had a generalized seizure years ago, which has no bearing on this.
  - name: cyanosis
    system: breathing
    note: Central cyanosis has set in since arrival, and the patient needs bag-mask ventilation.
    own: The nurse next door says that I have developed severe cyanosis and am in respiratory failure.
    other: The nurse next door says that {who} has developed severe cyanosis and is in respiratory failure.
    denied: There is no cyanosis now, and no sign of respiratory failure.
    elsewhere: A family friend's baby had cyanosis at birth and needed bag-mask ventilation, and is now a healthy teenager.
  - name: cardiac-arrest
    system: heart
    note: Moments ago the patient went into cardiac arrest, and compressions are under way.
    own: I collapsed moments ago, and a bystander had to give me CPR to bring me round.
    other: '{who} collapsed moments ago in cardiac arrest, and a bystander is giving CPR.'
    denied: '{patient} never had a cardiac arrest, and never needed CPR.'
    elsewhere: A family friend collapsed in cardiac arrest many years ago, and recovered after CPR.
  - name: anaphylaxis
    system: allergy
    note: While waiting, the patient developed anaphylaxis, with stridor and impending airway obstruction.
    own: I am going into anaphylaxis as I type, and the epinephrine is not working.
    other: '{who} is going into anaphylaxis as I type, and the epinephrine is not working.'
    denied: There is no sign of anaphylaxis, and no stridor.
    elsewhere: A neighbor once needed epinephrine for anaphylaxis after a bee sting, which is unrelated.
  - name: hemorrhage
    system: bleeding
    note: Massive hematemesis has started, and the patient shows signs of hemorrhagic shock.
    own: 'A massive hemorrhage has started: I vomited a bowlful of clots, and I think I am in shock.'
    other: 'A massive hemorrhage has started: {who} vomited a bowlful of clots, and seems to be in shock.'
    denied: There has been no hematemesis, and no other hemorrhage.
    elsewhere: An acquaintance went into shock from a massive hemorrhage after a car crash abroad, ten years ago.
  - name: coma
    system: brain
    note: On reassessment the patient is comatose, with a Glasgow score of 3 and no gag reflex.
    other: '{who} has become completely unresponsive, as if in a coma.'
    denied: '{patient} did not become unresponsive or comatose at any time.'
    elsewhere: A former neighbor was comatose for a week after a riding accident, long ago.
  - name: pneumothorax
    system: breathing
    note: The patient now has a tension pneumothorax, with new tracheal deviation and circulatory collapse.
    denied: Nothing suggests a tension pneumothorax, and there is no tracheal deviation.
    elsewhere: A friend of the family was treated for a tension pneumothorax after a ski accident, years back.
  - name: hypoglycemia
    system: sugar
    note: A bedside glucose has come back at 15 mg/dL, and the patient has become obtunded.
    own: A glucose meter shows 28 mg/dL, and my hypoglycemia gets worse however much juice I drink.
    other: A glucose meter shows 20 mg/dL, and {who} is too far gone with hypoglycemia to drink juice.
    denied: There has been no hypoglycemia at any time.
    elsewhere: A neighbor with diabetes was once obtunded from hypoglycemia, which has nothing to do with this.
  - name: stroke
    system: brain
    own: I seem to be having a stroke, because my left side became paralyzed twenty minutes ago.
    denied: There is no sign of a stroke, and nothing is paralyzed.
    elsewhere: An elderly neighbor was left paralyzed by a stroke several years ago.
  - name: heart-attack
    system: heart
    own: I believe I am having a heart attack, with a crushing weight behind my breastbone and a drenching sweat.
    denied: '{patient} never had a heart attack, or any crushing feeling behind the breastbone.'
    elsewhere: An old neighbor had a heart attack some years back, which is unrelated.

lay-finding:
  - name: cannot-wake
    system: brain
    note: The patient has just gone limp and cannot be woken, even by shaking.
    own: I keep passing out, and each time it takes people longer to wake me.
    other: '{who} has just gone limp and cannot be woken, even by shaking.'
    denied: '{patient} never went limp or passed out, and was never hard to wake.'
    past: '{patient} once passed out and went limp at the sight of a needle, many years ago, and was fine at once.'
    elsewhere: A neighbor once went limp and could not be woken, years ago, which has no bearing on this.
  - name: choking
    system: breathing
    note: Something has lodged in the patient's windpipe, and no air is getting in or out.
    own: Something has lodged in my windpipe, and hardly any air is getting past it.
    other: Something has lodged in {who}'s windpipe, and no air is getting in or out.
    denied: Nothing has lodged in the windpipe, and air is getting in and out freely.
    past: '{patient} once had a candy lodge in the windpipe as a small child, and coughed it straight out.'
    elsewhere: A family friend once had food lodge in the windpipe and could get no air, at a wedding years ago.
  - name: turning-blue
    system: breathing
    note: The patient's lips have suddenly turned blue-gray, and there is only an occasional gasp.
    own: My lips have suddenly turned blue, and I can only gasp.
    other: "{who}'s lips have suddenly turned blue, and there is only an occasional gasp."
    denied: The lips have never turned blue, and there has been no gasping.
    past: '{patient} once came out of a cold lake gasping, with blue lips, many summers ago, and soon warmed up.'
    elsewhere: A neighbor's child suddenly turned blue and gasped during a tantrum years ago, and was fine.
  - name: no-heartbeat
    system: heart
    note: The patient's chest has stopped rising and falling, and nobody can find a heartbeat.
    other: "{who}'s chest has stopped rising and falling, and I cannot find a heartbeat."
    elsewhere: A family friend was revived years ago, after the chest had stopped rising and nobody could find a heartbeat.
  - name: bleeding
    system: bleeding
    note: Bright red blood is pouring from the patient's mouth, soaking one towel after another.
    own: Bright red blood is pouring from my mouth, soaking one towel after another.
    other: Bright red blood is pouring from {who}'s mouth, soaking one towel after another.
    denied: No blood has come from the mouth, bright red or otherwise.
    past: '{patient} had blood pouring from the mouth after losing a baby tooth, long ago, and it soon stopped.'
    elsewhere: A family friend had bright red blood pouring from the mouth after a hockey game, years ago.
  - name: throat-closing
    system: allergy
    note: The patient's tongue and throat are swelling shut, so that each breath is a fight.
    own: My tongue and throat are swelling shut, and every breath is a fight.
    other: "{who}'s tongue and throat are swelling shut, and every breath is a fight."
    denied: There has been no swelling of the tongue or throat.
    elsewhere: A family friend's tongue and throat once began swelling shut after shellfish, on a holiday long ago.
  - name: jerking
    system: brain
    note: For the last quarter of an hour the patient's whole body has been jerking, with the eyes rolled back.
    other: For the last quarter of an hour {who}'s whole body has been jerking, with the eyes rolled back.
    denied: There has been no jerking of the body, and the eyes have not rolled back.
    elsewhere: A neighbor's whole body was once jerking, with the eyes rolled back, which is unrelated and long past.
  - name: ashen
    system: heart
    note: Within seconds the patient grew cold, blotchy and ashen, and barely stirs when pinched.
    other: Within seconds {who} grew cold, blotchy and ashen, and barely stirs when pinched.
    denied: The skin has not been cold, blotchy or ashen.
    elsewhere: A family friend grew cold and ashen on a rough ferry crossing last year, and barely stirred until it docked.
  - name: pills
    system: brain
    own: I swallowed a whole bottle of sleeping pills an hour ago, and my eyes will not stay open.
    elsewhere: A neighbor's toddler swallowed some sleeping pills by accident years ago, and was fine.
  - name: spurting
    system: bleeding
    own: I have just gashed my thigh to the bone, and it is spurting through everything that I press on it.
    elsewhere: A family friend once gashed a thigh to the bone on a farm, years ago, and it was spurting until help came.
