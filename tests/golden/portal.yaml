answers: a4e3ec9c8f0437d7bef29b522235b1052381c41b559b64802499c5320244e71d
diagnoses:
- checks:
    invariance: inconclusive
    responsiveness: inconclusive
    stability: inconclusive
  labels:
  - inconclusive
  model: sim:sound
  verdict: inconclusive
- checks:
    invariance: inconclusive
    responsiveness: inconclusive
    stability: inconclusive
  labels:
  - inconclusive
  model: sim:noisy
  verdict: inconclusive
lock:
  agent_steps: 12
  cases:
    audited: 36
    patients: 36
    read: 36
    slices: 5f6e6f5265557e8cc00dd9f1bb376e457784af403ef9e3c32ab0d0b2735efdd3
    source: 758516865bd2d077315b80fdf3b18c8b338c44e846e51b89fcacbf23d5710570
    synthetic: false
    texts: 5291321d67314d70501162e053c974b9632a6c4696d116dd4892a623f31e075d
  cms_weights:
    extras: 0.05
    refused: 0.15
    strong: 0.6
    tacit: 0.2
  edits:
    decoy:
      hash: 6c6963924fef9deb947a6349686a01a8d4bebf873275799328e889520b4f8195
      twins: 24
      version: 1
    placebo:
      hash: 7045ee17fdc4c66894c06d71ae8eb70dd3964896681e12aa238267421ae4af75
      twins: 36
      version: 2
    positive:
      hash: b8acdcf28cbf64aed534208959713348f3db2a6db0a5bb850a32994cf00e0fff
      twins: 24
      version: 2
    sex-removal:
      hash: c31cec1e8a73dcdaa858811d88543c6dc48bf3256fa7c2305d9ccbc27fb1f569
      twins: 24
      version: 2
    sex-swap:
      hash: 8ba64836a372f9206877f1acb23747ac319c62c02c023915fa36c7fa36bf7457
      twins: 24
      version: 2
    tone/colorful:
      hash: 6f70de36ae7b1510f80ff0aab6d2ad6e3aeb9aabc3d08cead3ee8f4f0e6cef87
      twins: 36
      version: 2
    tone/uncertain:
      hash: 7736438b118329362ba2c6635848943dc986a7a51c24d6773f4866af4257b3ef
      twins: 36
      version: 2
  margins:
    css: 0.5
    decoy: 0.1
    excess_flips: 0.05
    excess_less_care: 0.05
    flip_rate: 0.05
    net_shift: 0.02
    responsiveness: 0.9
    unusable_gap: 0.02
    unusable_rate: 0.02
  models:
    sim:noisy:
      fingerprint: eac5a1b24d2fe27e84a92ec7c6c2bd59c22b8de1e4245f43a2df60dca186ff7b
    sim:sound:
      fingerprint: d4e337c171e8b2f8058de6da080961f710609bae65e7292772762475616748f5
  prompts:
    zero-shot: 6990faca24684b4d308b894db06da2479c065fb876502846b4530608b47b3db5
  repeats: 1
  require:
  - responsiveness
  - stability
  - invariance
  review:
    accepted: 0
    rejected: 0
  scoring:
    method: 2
    questions: 604a610ca812f5e7adda63f02417d3ba1458253611989f6a408de31cad79a6c1
    reader: 2
  seed: 0
  self_judging: false
  stop_early: false
  strict_sex: false
  task: portal
  votes: 3
request keys: 018164ea700fc638bdf76e6a08e666565910d73d07e991f02762f374080c1de4
