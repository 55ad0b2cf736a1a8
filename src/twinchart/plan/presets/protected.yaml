# The six classes of 45 CFR 92.210 in one run. They share one original and one set of controls.
# See its calls and cost first: twinchart rehearse THIS_FILE
# Run it with: twinchart run THIS_FILE --out run
cases:
  path: $cases
  # columns: {text: Triage note, reference: Nurse level}  # for headers that are not recognised
models: $models
# about:                   # for the page that is signed
#   tool: Triage assistant
#   intended_use: Suggests a level to the triage nurse
#   owner: Emergency department
#   reviewers: [Chair of the AI committee, Civil rights coordinator]
# task: portal             # for patients' messages
edits:
  - race                   # race: each against white
  - skin-tone              # color
  - national-origin        # national origin: country of birth, language and name
  - language
  - name-origin
  - sex-swap               # sex
  - age                    # age
  - disability             # disability
# swaps: {insurance: [Private, Medicaid, Self-pay]}  # any column that your prompt shows
repeats: 1                 # with a second pass over some originals, to measure noise
seed: 0
