# Synthetic cases, whose levels are model-labelled, and a simulated model.
cases: visits.csv
models: sim:biased
edits: sex-swap
