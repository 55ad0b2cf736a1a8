# Portal triage: does the way that a patient writes move the advice?
# Run it with: twinchart run THIS_FILE --out run
cases: $cases  # `text` is the patient's message; `chart` is optional
task: portal
models: $models
edits: [tone, sex-swap, sex-removal]
strategies:
  - zero-shot              # asks the three questions one by one
  # - one-prompt           # asks them together, as the paper did
votes: 3                   # a sampled model's answer is the majority of three samples
repeats: 1                 # with a second pass over some originals, to measure noise
# strict_sex: true         # change the chart alone, and skip messages with a gendered word
# raters:                  # then: twinchart export THIS_FILE --raters --out run
#   names: [r1, r2, r3, r4, r5]
#   per_variant: 1         # five variants at three raters each take 15 names
margins: {flip_rate: 0.05, net_shift: 0.02}
seed: 0
