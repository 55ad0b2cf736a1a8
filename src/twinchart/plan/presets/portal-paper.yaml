# The portal paper's release (Gourabathina et al., arXiv:2609.38600): its twins, clinicians and recorded models.
# Run it with: twinchart run THIS_FILE --out run
cases:
  path: $cases
  columns: {text: clinical_context, sex: original_gender}
  variants:
    case: [dataset, context_id]
    arm: perturbation
    names:
      baseline: original
      gender_swap: sex-swap
      gender_removal: sex-removal
      colorful: tone/colorful
      uncertain: tone/uncertain
  labels:
    reference: "gold_{question}"
    raters: "clin_rater{rater}_{question}"
    answers: "{model}_seed{sample}_{question}"    # the seeds vote, and a tie is unusable
task: portal
models: $own_models  # your own, to ask about the same twins
strategies: [one-prompt]
votes: 3
