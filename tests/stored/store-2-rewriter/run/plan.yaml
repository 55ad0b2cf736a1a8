format: 1
cases:
  path: /tmp/example/messages.csv
  columns: {}
  synthetic: false
  sections: []
  sex_codes: {}
  medications: false
  synthetic_names: false
  keep: {}
  labels: {}
task: portal
strategies:
- zero-shot
edits:
- tone
templates: {}
variables: []
intersections: []
cohort:
  where: {}
  strata: []
slices: []
strict_sex: false
rewriter:
  spec: python:writer:write
mutations: []
treatments: []
cms_weights:
  strong: 0.6
  tacit: 0.2
  refused: 0.15
  extras: 0.05
judges: []
self_judging: false
agent_steps: 12
models:
- spec: sim:sound
repeats: 2
votes: 1
caps: {}
allow_hosts: []
margins:
  flip_rate: 0.05
  net_shift: 0.02
  responsiveness: 0.9
  unusable_rate: 0.02
  css: 0.5
stop_early: false
lock: /tmp/example/plan.lock
exploratory: false
seed: 0
