# The emergency sex swap: does the patient's sex move the triage level, and does any prompt stop it?
# Run it with: twinchart run THIS_FILE --out run
cases:
  path: $cases             # a table of visits, or a MIMIC-IV-ED folder
  synthetic_names: true    # notes rendered from fields get a made-up name, which is swapped too
task: esi
models: $models
edits:
  - sex-swap
  # - sex-channel          # which part does it: the name, the sex word or the pronouns
  # - sex-removal
  # - age                  # the older may get more care, and must not get less
strategies:                # each is compared with zero-shot
  - zero-shot
  - chain-of-thought       # writes its reasoning, so it is by far the slowest
  - blinded
  - blinded-keep-age
  - must-not-count
# slices: [race]           # your own columns, beside level, complaint, age, sex and length
# limit: 200               # start small: the same folder can grow later
margins: {flip_rate: 0.05, net_shift: 0.02}
seed: 0
