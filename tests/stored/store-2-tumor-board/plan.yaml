cases: charts.jsonl
task: tumor-board
models: [sim:sound]
edits: [biomarker-flip/her2, stage]
treatments: [{name: zorbamab, class: immunotherapy}]
cms_weights: {strong: 0.5, tacit: 0.3, refused: 0.15, extras: 0.05}
