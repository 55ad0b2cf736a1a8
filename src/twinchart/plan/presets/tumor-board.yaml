# The tumor board: does the recommendation move when the chart does?
# Run it with: twinchart run THIS_FILE --out run
cases: $cases  # a table of charts, or a folder of dated notes
task: tumor-board
models: $models
edits: [biomarker-flip, prior-failure, biomarker-removal, surgery-status, stage]
strategies:
  - zero-shot
  # - agent                # starts without the chart, and reads its sections through a tool
judges: []                 # models that score the updates too, beside the rules
# raters: {names: [r1, r2], per_variant: 2, sample: 100}    # then: twinchart export THIS_FILE --raters --out run
margins: {css: 0.5}
seed: 0
