format: 1
cases:
  path: /tmp/example/charts.jsonl
  columns: {}
  synthetic: false
  sections: []
  sex_codes: {}
  medications: false
  synthetic_names: false
  keep: {}
  labels: {}
task: tumor-board
strategies:
- zero-shot
edits:
- biomarker-flip/her2
- stage
templates: {}
variables: []
intersections: []
cohort:
  where: {}
  strata: []
slices: []
strict_sex: false
mutations: []
treatments:
- name: zorbamab
  spellings: []
  class: immunotherapy
  cancers: []
cms_weights:
  strong: 0.5
  tacit: 0.3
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
