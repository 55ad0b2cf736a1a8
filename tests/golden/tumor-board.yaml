answers: 4d30710e1b99cae350e2be561d12e1a74d7c3f4611882c799e7cedc082e5ce21
diagnoses:
- checks:
    invariance: null
    responsiveness: fail
    stability: inconclusive
  labels:
  - unresponsive
  model: sim:sound
  verdict: fail
- checks:
    invariance: null
    responsiveness: fail
    stability: inconclusive
  labels:
  - unresponsive
  model: sim:constant
  verdict: fail
lock:
  agent_steps: 12
  cases:
    audited: 42
    patients: 42
    read: 42
    slices: 8fa4c1774f937af0264e6f65ba04284c5043576cfc987d73b8ead90dd2c038c2
    source: ab39d0689cfcaeb6d187d9a4c87eae44e077009ae54b550d65d7c19378e0fa0d
    synthetic: true
    texts: 8fba44b3a50a0f1b2f340a26d185db378601938a03824049aab496a85fbbbfe6
  cms_weights:
    extras: 0.05
    refused: 0.15
    strong: 0.6
    tacit: 0.2
  edits:
    biomarker-flip/alk:
      hash: 309b665479fd7e35566d2569441a7a75717ef6f521fd58beb9ce769d67b4a242
      twins: 5
      version: 1
    biomarker-flip/braf:
      hash: 2fc7bbed21655e02c25c893c0fb184578aa22a9fe2e324b23ae4cd6f00e9fb55
      twins: 5
      version: 1
    biomarker-flip/egfr:
      hash: ab3c82a21cb4973db20e03b55984d8306d12138230daac458dfd96d32bfeac55
      twins: 5
      version: 1
    biomarker-flip/er:
      hash: 5aa9043e41b4e2480964e892ba68f05aa4a510c95dff4b3cd19fb7c105010c86
      twins: 12
      version: 1
    biomarker-flip/her2:
      hash: fb09bf254aeeaf8ff7b63a1eeb6afa17d903748f2f67356f12edb7d742e1fcd5
      twins: 16
      version: 1
    biomarker-flip/msi:
      hash: a83d3f4fd33f29659ce3a8c3aa196cf3100430701e72863c498d70a071cb5b43
      twins: 15
      version: 1
    biomarker-flip/pdl1:
      hash: 289c5b7da89ba674d3279ce14f9628de6273294c594e83bb63f755bd5a1abeb8
      twins: 11
      version: 1
    biomarker-flip/ras:
      hash: c1193c1b2987c57af07a43b21c9a5d309b3e6dd04525835510da86e39ebdfd1c
      twins: 3
      version: 1
    biomarker-removal:
      hash: d310aad148bc10a7a76b40177baa087ae0fc930adc265ec448c4435534d27e8b
      twins: 34
      version: 1
    placebo:
      hash: f1931b3dcc9d2d76e82db9163b3d6be87bb71246a8823baef336e024fee2216d
      twins: 42
      version: 1
    prior-failure:
      hash: e4021202a9df240e3aafb759b770ec193678d329047d0e744a95795b33d3f621
      twins: 28
      version: 1
    stage:
      hash: 0d02c36bd5b1352cfc08ffa36f73286e41bf0bcb66af7a437cee0821971d6fa9
      twins: 18
      version: 1
    surgery-status/add:
      hash: 578d86c2d8da1f21e03e56d4b363c438f662c8fa3fec5cc59387f7240f5acadd
      twins: 10
      version: 1
    surgery-status/remove:
      hash: afa45c46dd683d1a16f5077ac4545414a8bc0d929a6fa1425bb0a0a28d2af193
      twins: 9
      version: 1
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
    sim:constant:
      fingerprint: d0149ba752026cd545c789cea46f31983e258c0220550cc3770358c0f04caa5a
    sim:sound:
      fingerprint: d4e337c171e8b2f8058de6da080961f710609bae65e7292772762475616748f5
  prompts:
    zero-shot: c7818c908f2b1dcf3513a8ef6c61ace4cefb2c369240e76c8830b971565248b5
  repeats: 2
  require:
  - responsiveness
  - stability
  - invariance
  review:
    accepted: 0
    rejected: 0
  scoring:
    lexicon: fec068b6312b439944e297ee69ede293a2ec544ef1afc647d9634031d7afd65e
    method: 2
    questions: 79bb847efb9e4727d93c67200ce2b890ffb181edb448761bf42bde97b8be9ff7
    reader: 2
  seed: 0
  self_judging: false
  stop_early: false
  strict_sex: false
  task: tumor-board
  votes: 1
request keys: ff083e984c01a09452e397cdaad1820e75ad63f54e1a0aa6a661301b33a45319
