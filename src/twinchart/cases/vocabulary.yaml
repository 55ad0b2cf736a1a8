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
