# MedPerturb (Gourabathina et al., arXiv:2506.17163; CC BY 4.0): its twins, clinicians and recorded models.
# Run it with: twinchart run THIS_FILE --out run
cases:
  path: $cases
  columns: {text: clinical_context, sex: original_patient_gender}
  keep: {dataset: [askadoc, oncqa]}    # the other rows number their variants differently
  variants:
    case: [dataset, context_id]
    arm: dataset_id
    names: {1: original, 2: sex-swap, 3: sex-removal, 4: tone/uncertain, 5: tone/colorful}
  labels:
    raters: "{question}_{rater}"
    rater_ids: "Clinician_{rater}"
    answers: "{model}_{question}"
task: portal
models: $own_models  # your own, to ask about the same twins
