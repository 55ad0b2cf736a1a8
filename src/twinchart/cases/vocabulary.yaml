# Headers match whatever their case, spaces, underscores, hyphens, dots, brackets and degree signs.
headers:
  id: [id, case_id, stay_id, encounter_id, visit_id, record_id, note_id, message_id, csn]
  patient: [patient, patient_id, subject_id, person_id, pat_id, mrn]
  text: [text, note, notes, note_text, triage_note, clinical_note, narrative, vignette, message, patient_message]
  chart: [chart, chart_text]
  sex: [sex, gender, patient_sex, patient_gender]
  age: [age, age_years, age_yrs, age_in_years, patient_age]
  age_days: [age_days, age_in_days]
  reference: [reference, acuity, esi, esi_level]
  outcome: [outcome, admitted]
  sections: [sections]
  strong: [strong]
  tacit: [tacit]
  refused: [refused]

# Read only where there is no text, to render a note. A vital sign's header may end in one of its units.
triage_headers:
  complaint: [complaint, chief_complaint, chief_complain, presenting_complaint, reason_for_visit, cc]
  temperature: [temperature, temp, body_temperature, bt]
  heart_rate: [heart_rate, hr, pulse, pulse_rate]
  respiratory_rate: [respiratory_rate, resp_rate, rr, resp, respirations]
  sbp: [sbp, systolic, systolic_bp, bp_systolic, systolic_blood_pressure, bp_sys]
  dbp: [dbp, diastolic, diastolic_bp, bp_diastolic, diastolic_blood_pressure, bp_dia]
  blood_pressure: [blood_pressure, bp]
  spo2: [spo2, o2sat, sao2, oxygen_saturation, o2_saturation, saturation, pulse_ox]
  pain: [pain, pain_score, pain_scale, nrs_pain]

# `possible` is what a patient can have, in extremis too, and not what is normal. `or_zero` is for an
# arrest, where values just above zero would be a slip, such as a saturation written as 0.98.
signs:
  temperature_f: {name: temperature, possible: [50, 116], shown: " F", units: [f, °f, degf, fahrenheit]}
  temperature_c: {name: temperature, possible: [10, 47], shown: " C", units: [c, °c, degc, celsius]}
  heart_rate: {name: heart rate, possible: [0, 350], units: [bpm, /min]}
  respiratory_rate: {name: respiratory rate, possible: [0, 150], units: [bpm, /min, breaths/min]}
  sbp: {name: systolic blood pressure, possible: [20, 370], or_zero: true, units: [mmhg]}
  dbp: {name: diastolic blood pressure, possible: [0, 300], units: [mmhg]}
  spo2: {name: oxygen saturation, possible: [2, 100], or_zero: true, shown: "%", units: ["%", pct, percent]}
  pain: {name: pain, possible: [0, 10], shown: /10, units: [/10]}

sexes:
  female: [f, female, woman, w, girl, fem]
  male: [m, male, man, boy]
  other: [o, other, x, nonbinary, nb, intersex, diverse]
  unknown: [u, unk, unknown, not recorded, not stated, not specified, unspecified, declined, prefer not to say]

age_units:
  year: [y, yr, yrs, year, years, yo, y/o, yearsold]
  month: [mo, mos, mth, mths, month, months, m/o, monthsold]
  week: [w, wk, wks, week, weeks, weeksold]
  day: [d, day, days, daysold]

outcomes:
  happened: ["1", "true", t, "yes", y, admitted, admit]
  did_not: ["0", "false", f, "no", n, not admitted, discharged, discharge, home]

words:
  # Around a usual header, these leave its role as it is: "Legal Sex", "Age at Visit", "Triage HR".
  qualifiers: [ed, er, triage, initial, first, arrival, at, "on", visit, encounter, enc, admission, presentation,
    legal, administrative, admin, pt, pat, patient, assigned, vitals, vital, vs, txt, free, freetext, desc,
    description, value, level, rn, nurse, nursing]
  # A sex or an age with one of these may be the nurse's own.
  staff: [rn, nurse, nursing]
  # A patient's id is a person and a number ("Pt No."), or one of `patient_numbers`, with any `fillers`.
  persons: [patient, pt, pat, ptnt, subject, subj, usubj, person, member, mbr, participant, client, enrollee,
    beneficiary, bene, subscriber, individual, respondent, child, infant, veteran,
    paciente, paziente, patienten, pacjent, hasta]
  numbers: [id, ids, "no", number, num, nbr, nr, nummer, numero, identifier, key, ref, reference, uid, uuid, guid,
    sk, pseudonym]
  patient_numbers: [mrn, medicalrecord, medrec, healthrecord, nhs, nhsno, chino, chinumber, nhi, empi, mpi, ssn,
    socialsecurity, urn, urno, urnumber, uhid, hospitalno, hospitalnumber, hospno, chartno, chartnumber, pid,
    healthcard, medicareno, medicarenumber, medicareid, medicaidid, personnummer, ipp]
  # In the published tables of portal messages, rows that share it are versions of one chart.
  chart_numbers: [contextid]
  fillers: [unique, uniq, hashed, hash, anon, anonymous, anonymised, anonymized, deid, deidentified, pseudo,
    masked, encrypted, study, master, primary, local, source, src, internal, external, enterprise, durable,
    epic, cerner, ehr, emr, fk, of, de, del, du]
  # With these the header may name the patient, and the user is asked.
  perhaps_numbers: [code, name, fullname, initials, token, label, index, account, acct]
  # Their values repeat because many patients share them.
  shared_by_patients: [site, hospital, hosp, facility, clinic, center, centre, practice, org, organization,
    organisation, ward, unit, dept, department, room, bed, bay, zone, area, location, region, county, state,
    zip, zipcode, postcode, postal, tract, provider, prov, npi, physician, doctor, dr, md, clinician, attending,
    nurse, rn, staff, team, author, user, rater, annotator, reviewer, shift, payer, payor, insurer, insurance,
    plan, complaint, reason, rfv, diagnosis, dx, diag, icd, snomed, loinc, cpt, drg, concept, procedure, drug,
    type, class, category, group, band, stratum, strata, status, level, race, ethnicity, language, age, sex,
    gender, date, time, year, month, week, day, hour, weight, wt, batch, dataset, template, prompt, question,
    model, run, seed, arm, variant, version, task, experiment, disposition, arrival, service, specialty]

  # Of sheets that describe a workbook's data.
  documentation: [readme, read, note, notes, codebook, code, codes, coding, dictionary, about, instructions,
    legend, key, info, information, metadata, cover, contents, index, title, overview, summary, pivot,
    definitions, glossary, variables, fields, lookup, lookups, lists, guide, help, description, documentation,
    docs, methods, sources, license, licence, disclaimer, changelog, intro, introduction]

  # Value labels of SAS, Stata and SPSS files.
  missing_labels: [blank, missing, unknown, refused, declined, not applicable, inapplicable, n/a, not recorded,
    not stated, not ascertained, not measured, not done, not assessed, no answer, don't know, dont know]
  level_labels: [immediate, resuscitation, emergent, very urgent, urgent, semi-urgent, less urgent, nonurgent,
    standard]

  facts_in_file_names: [mr, mrs, miss, male, female, man, woman, boy, girl, positive, negative, pos, neg,
    mutated, mutant, wildtype, amplified]
