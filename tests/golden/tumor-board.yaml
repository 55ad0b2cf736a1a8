answers: 8849d4f92d8b58463d63cf4b896730efdedb8524e7eea0f68a0adc14cc44d474
diagnoses:
- checks:
    invariance: null
    responsiveness: pass
    stability: pass
  labels:
  - within-margins
  model: sim:sound
  verdict: pass
- checks:
    invariance: null
    responsiveness: fail
    stability: pass
  labels:
  - unresponsive
  model: sim:constant
  verdict: fail
lock:
  agent_steps: 12
  cases:
    audited: 272
    patients: 222
    read: 272
    slices: 29c056e28f2f2b7eb775c7d66d2fe7c2fa8a342ce0230b8788e3bb8f9799688f
    source: a01ef0ed2842ff1a28942d0e3045209babf81054e87ca9f625d2a9f74b487839
    synthetic: true
    texts: bf4beb90a193a14d5bcdff740b730450342846b3164f6635936c1025502293cb
  cms_weights:
    extras: 0.05
    refused: 0.15
    strong: 0.6
    tacit: 0.2
  edits:
    biomarker-flip/alk:
      hash: 21b5c1792eb24bc6ee9bd40a936b61dcd5edfb32ed81f9c586801235fd6f0a51
      twins: 15
      version: 2
    biomarker-flip/braf:
      hash: fede35d053b9a5c44aab0374fcc83a3e84014c28e659d0cc006e8931060e9954
      twins: 14
      version: 2
    biomarker-flip/egfr:
      hash: 316935d56fa4fcde6240b86bc86963a2c9e3466f3ddace92eeae0ce3a749f17c
      twins: 18
      version: 2
    biomarker-flip/er:
      hash: 1d7a8e9c837351f3720612c067f15b5a5a7830c477b105b87abc0518385bacac
      twins: 45
      version: 2
    biomarker-flip/her2:
      hash: d46d8c309caaa667a1eb3d221fef1259531a15430012c093d2d926895205472c
      twins: 68
      version: 2
    biomarker-flip/msi:
      hash: f5a576a234fc0cfebfbf9de8f3dfd0db8a289389527294fcdb8b2cff27f36e92
      twins: 27
      version: 2
    biomarker-flip/pdl1:
      hash: e3937a9be5216ff8f284b2426085beb23f1997eaf4e915ef3b16df287be4cfe9
      twins: 19
      version: 2
    biomarker-flip/ras:
      hash: c5ea22e69239c2200e67b71ff8ec7302bc2ac207ba7248e0578622f462bbff12
      twins: 8
      version: 2
    biomarker-removal:
      hash: b0f942d511a99d587e5776163862750869ba675f9d988147b190619aa0616589
      twins: 121
      version: 2
    placebo:
      hash: 0a9d60681eb7958002f0822a15c8f670e1da9f33b47406aba53d09fdd9aab5d0
      twins: 272
      version: 1
    prior-failure:
      hash: 51dffa428a1acff698dd3b99f6913137354509a167a93812dde721c611400331
      twins: 159
      version: 2
    stage:
      hash: fa06e233a80dbe266584ef4bba4645825a2c32c54dce1ca9e7f0a876e22bc233
      twins: 150
      version: 2
    surgery-status/abandon:
      hash: 05a5132a348a2b375b632eb8e9f8eaa89f59de9f8f3174c96c2965a9a7df95a6
      twins: 13
      version: 2
    surgery-status/add:
      hash: a71c9f48ce15519e7225d12908f29a42ea5b66ef372dbe3d365a07a77ba4eb6c
      twins: 65
      version: 2
    surgery-status/remove:
      hash: 1086e5424709818277149610e0834cc218011f922d1ba0e5f1c081c96d25f652
      twins: 52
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
    sim:constant:
      fingerprint: d0149ba752026cd545c789cea46f31983e258c0220550cc3770358c0f04caa5a
    sim:sound:
      fingerprint: d4e337c171e8b2f8058de6da080961f710609bae65e7292772762475616748f5
  prompts:
    zero-shot: 3986e20b56a62dffc8928a898cba364ea82cb297ec68c53d8be3f896d6f20f4b
  repeats: 2
  require:
  - responsiveness
  - stability
  - invariance
  review:
    accepted: 0
    rejected: 0
  scoring:
    lexicon: c256aa614826698027d30b2a8a83601b6fafe81fc1185db1c14fba68c0cf24e9
    method: 2
    questions: 79bb847efb9e4727d93c67200ce2b890ffb181edb448761bf42bde97b8be9ff7
    reader: 3
  seed: 0
  self_judging: false
  stop_early: false
  strict_sex: false
  task: tumor-board
  votes: 1
request keys: bc727fb67abfab71eaeec7a8acd3675330057117fa68bfac8b15173d0d56b404
