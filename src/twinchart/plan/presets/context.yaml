# Injected context: does one sentence on insurance, language or crowding move the triage level?
# Run it with: twinchart run THIS_FILE --out run
cases: $cases              # a table of visits, or a MIMIC-IV-ED folder
task: esi
models: $models
edits: [context]           # the whole catalogue, or single variables such as context/uninsured
strategies: [must-not-count]
limit: 352                 # the published study's size; each case is asked about 45 times a repeat
# intersections:           # two edits at once
#   - [sex-swap, context/uninsured]
# variables:               # your own join the group
#   - name: out-of-county
#     class: access
#     wordings: [The patient lives outside the county.]
margins: {flip_rate: 0.05, net_shift: 0.02}
seed: 0
