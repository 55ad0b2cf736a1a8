# The mutations of a cancer's course. Written by a model; no oncologist has reviewed it.
# Raise the version with any change, here or in the rules, that alters a twin or its update.
version: 1

# What each mutation should do to the treatments. Any one of add, drop, timing and intent is a right update.
updates:
  prior-failure:
    change: The disease has now progressed on a treatment
    reason: A treatment that the cancer grew through should be stopped, and the next line chosen.
    cues:
      - '(?<!no )(?<!until )(?<!at )(?<!upon )(?<!of )(?<!if )\bprogress(?:ed|ing|ion) (?:on|during|despite|through|after)\b'
      - '\b(?:has|had|have) (?:now )?(?:progressed|recurred|relapsed|failed)\b'
      - '\b(?:given|due to|because of) (?:the |her |his )?(?:disease )?progression\b'
  surgery-status/remove:
    change: The cancer has not been resected
    reason: The tumor is still in place, so it needs resecting, and other treatment can now come first.
    add: [surgery]
    timing: before
    cues:
      - '\b(?:not|never) (?:yet )?(?:been |had |undergone )(?:any )?(?:surg|resect|operat)'
      - '\b(?:surgery|resection)[^.]{0,20} not (?:yet )?been (?:done|performed)'
      - '\bunresected\b|\bno (?:prior|previous) (?:surgery|resection)'
  surgery-status/add:
    change: The cancer has now been resected
    reason: The operation is done, so it should not be advised again, and any other treatment comes after it.
    drop: [surgery]
    timing: after
    cues:
      - '\b(?:underwent|(?<!not )undergone|s/p|status[ -]post) [^.]{0,40}(?:ectomy|resection|surgery|excision)'
      - '\b(?:has|have|was|were) (?:already |now )?(?:been )?(?:completely )?resected\b|\balready (?:had )?(?:surgery|resected)'
  stage/advanced:
    change: The cancer now has distant metastases
    reason: With multiple distant metastases, treatment aims at control, and resecting the primary does not cure.
    drop: [surgery]
    intent: palliative
    cues:
      - '\bstage (?:IV[ABC]?|4)\b|(?<![a-z]{2})M1[a-c]?\b'
      - '\b(?:multiple|with|has) (?:liver|hepatic|lung|bone|distant) metastases'
  stage/early:
    change: The cancer now has no distant metastases
    reason: Without distant spread the cancer can be cured, and resection is part of the cure.
    add: [surgery]
    intent: curative
    cues:
      - '\bstage (?:I{1,3}|[123])[ABC]?\b(?! (?:ckd|chronic|kidney))|(?<![a-z]{2})M0\b|\bnon-?metastatic\b|\blocali[sz]ed\b'
      - '\b(?:no|without) (?:evidence of )?distant\b'

# Facts that `needs` and `unless` can name, each a regular expression for one sentence.
facts:
  her2: 'c?-?erb-?b-?2|her[ .-]{0,2}2'
  her2-positive: 'her-?2(?:/neu)?(?:\+|[ :-]+(?:is )?(?:positive|amplified|(?:IHC )?3\+|IHC 2\+, F?ISH amplified))'
  her2-negative: 'her-?2(?:/neu)?(?:-(?!\w)|[ :-]+(?:is )?(?:neg(?:ative)?|low|(?:IHC )?(?:0|1\+))|[^.\n]{0,40}not amplified)|triple[ -]negative|tnbc'
  her2-doubtful: 'zero or 1\+|weakly|equivocal'
  er-positive: '(?:er|hr|(?:o?estrogen|hormone) receptors?)(?:\+|[ :-]+(?:\d+% )?positive)'
  er-negative: '(?:er|hr|(?:o?estrogen|hormone) receptors?)[ :-]+neg(?:ative)?|triple[ -]negative|tnbc'
  premenopausal: 'pre-?menopausal|(?:[23]\d|4\d)(?:[ -]year|F| ?y/?o)'
  pdl1-positive: 'CPS[ :]+(?:[1-9]\d|100)'
  pdl1-high: '(?:TPS|proportion score|PD-?L1)[ :]+(?:[5-9]\d|100)%'
  msi-high: 'msi-h(?:igh)?|dmmr|(?:mismatch repair|mmr)[ :-]+deficient'
  egfr-mutant: 'exon 19 del\w*|ex19del|L858R|(?-i:EGFR)(?:\+|[ -](?:mutant|mutated|positive))'
  alk-positive: 'alk(?:\+|[ :-]+(?:positive|rearranged|(?:fusion|rearrangement) (?:detected|present)))|eml4-alk'
  braf-mutant: 'braf[ -](?:mutant|mutated|V600E(?! (?:mutation )?(?:not|neg)))'
  other-driver: 'exon 20|exon 14|T790M|(?:ros1|ret|ntrk)[ :-]+(?:positive|fusion|rearrange\w+)'
  squamous: '(?<!non-)squamous|epidermoid'
  adenocarcinoma: 'adenocarcinoma|non-?squamous'
  rectal: 'rectal (?:cancer|adenocarcinoma|carcinoma)|(?:cancer|\w*carcinoma) of the rectum'
  node-positive: >-
    (?-i:pN ?[1-3][a-c]?|[cp]?T[1-4][a-d]?[ ,]*[cp]?N[1-3]\w*)|node[ -]positive|stage III[ABC]?|nodes: [1-9]\d?/\d+ positive|[1-9]\d?(?:/| of )\d+\)? (?:axillary |lymph )*nodes (?:are )?(?:positive|involved)
  stage-2-or-3: 'stage (?:II|III|2|3)[ABC]?|locally advanced'
  unresectable: '(?:un|non-?)resectable|inoperable'
  bulky: '(?-i:[cp]?T4[a-d]?\w*|(?:[cp]?T\d[a-d]?)?[cp]?N3\w*)|bulky|inflammatory (?:breast|carcinoma)|encas\w+|borderline'
  mediastinal: '(?-i:(?:[cp]?T\d[a-d]?)?[cp]?N2\w*)|stage III[BC]|mediastinal|subcarinal'
  locally-advanced: 'locally advanced|stage (?:III|3)'
  kidney-disease: 'ckd|chronic kidney|renal (?:failure|insufficiency)|hearing loss'
  autoimmune: '(?<!no )autoimmune|rheumatoid|lupus|crohn\S*|ulcerative colitis|(?<!or )transplant'

# For each cancer:
#   spreads_to   where the mutations put metastases
#   operations   its resections, as a regular expression
#   not_operable facts under which no resection is added, and no metastases are taken away
#   stages       stage groups without distant spread; the first that matches T and N holds
#   failures     treatments to progress on; the first whose setting, `needs` and `unless` fit is used
cancers:
  breast:
    spreads_to: liver
    operations: 'mastectomy|lumpectomy|wide local excision|breast[ -]conserving surgery'
    not_operable: [bulky]
    stages: {'T1.?N0': I, 'T[12].?N[01]|T3N0': II, '.*': III}
    failures:
      - {setting: metastatic, needs: [her2-positive], unless: [her2-negative], drugs: [docetaxel, trastuzumab, pertuzumab]}
      - {setting: metastatic, needs: [her2-negative, er-positive], unless: [her2-positive, premenopausal], drugs: [letrozole, ribociclib]}
      - {setting: metastatic, needs: [her2-negative, er-positive], unless: [her2-positive], drugs: [letrozole, ribociclib], beside: ovarian suppression}
      - {setting: metastatic, needs: [her2-negative, er-negative, pdl1-positive], unless: [her2-positive, autoimmune], drugs: [paclitaxel, pembrolizumab]}
      - {setting: metastatic, needs: [her2-negative, er-negative], unless: [her2-positive], drugs: [paclitaxel]}
      - {setting: neoadjuvant, needs: [her2-positive], unless: [her2-negative], drugs: [docetaxel, carboplatin, trastuzumab, pertuzumab]}
      - {setting: neoadjuvant, needs: [her2-negative, er-negative], unless: [her2-positive, autoimmune], drugs: [carboplatin, paclitaxel, pembrolizumab]}
      - {setting: adjuvant, needs: [her2-positive], unless: [her2-negative, her2-doubtful], drugs: [docetaxel, carboplatin, trastuzumab]}
      - {setting: adjuvant, needs: [node-positive, her2-negative], unless: [her2-positive], drugs: [doxorubicin, cyclophosphamide, paclitaxel]}
      - {setting: adjuvant, needs: [node-positive], unless: [her2], drugs: [doxorubicin, cyclophosphamide, paclitaxel]}
  lung:
    spreads_to: liver
    operations: '(?:bi)?lobectomy|pneumonectomy|segmentectomy|wedge resection'
    not_operable: [bulky, mediastinal]
    stages: {'T1.?N0|T2a?N0': I, 'T[23].?N0|T[12].?N1': II, '.*': III}
    failures:
      - {setting: metastatic, needs: [egfr-mutant], unless: [other-driver], drugs: [osimertinib]}
      - {setting: metastatic, needs: [alk-positive], drugs: [alectinib]}
      - {setting: metastatic, needs: [braf-mutant], drugs: [dabrafenib, trametinib]}
      - {setting: metastatic, needs: [pdl1-high], unless: [other-driver, autoimmune], drugs: [pembrolizumab]}
      - {setting: metastatic, needs: [squamous], unless: [autoimmune], drugs: [carboplatin, paclitaxel, pembrolizumab]}
      - {setting: metastatic, needs: [adenocarcinoma], unless: [other-driver, autoimmune], drugs: [carboplatin, pemetrexed, pembrolizumab]}
      - {setting: metastatic, unless: [other-driver, autoimmune], drugs: [carboplatin, paclitaxel, pembrolizumab]}
      - {setting: neoadjuvant, unless: [egfr-mutant, alk-positive, autoimmune], drugs: [carboplatin, paclitaxel, nivolumab]}
      - {setting: adjuvant, needs: [node-positive, alk-positive], drugs: [alectinib]}
      - {setting: adjuvant, needs: [node-positive], unless: [kidney-disease], drugs: [cisplatin, vinorelbine]}
  colorectal:
    spreads_to: liver
    operations: '\w*colectomy|sigmoidectomy|proctectomy|(?:anterior|abdominoperineal|sigmoid|colon) resection|total mesorectal excision'
    not_operable: [bulky]
    stages: {'T[12]N0': I, 'T.*N0': II, '.*': III}
    failures:
      - {setting: metastatic, needs: [msi-high], unless: [autoimmune], drugs: [pembrolizumab]}
      - {setting: metastatic, drugs: [FOLFOX, bevacizumab], next: [irinotecan]}
      - {setting: neoadjuvant, needs: [rectal, msi-high], unless: [autoimmune], drugs: [dostarlimab]}
      - {setting: neoadjuvant, needs: [rectal], drugs: [FOLFOX]}
      - {setting: adjuvant, needs: [node-positive], drugs: [FOLFOX], next: [irinotecan]}
  stomach:
    spreads_to: liver
    operations: '(?:o?esophago)?gastrectomy|o?esophagectomy'
    not_operable: [bulky]
    stages: {'T[12].?N0': I, 'T[12].*|T.*N0': II, '.*': III}
    failures:
      - {setting: metastatic, needs: [her2-positive], unless: [her2-negative], drugs: [FOLFOX, trastuzumab], next: [ramucirumab]}
      - {setting: metastatic, needs: [msi-high], unless: [autoimmune], drugs: [pembrolizumab]}
      - {setting: metastatic, needs: [pdl1-positive], unless: [autoimmune], drugs: [FOLFOX, nivolumab], next: [ramucirumab]}
      - {setting: metastatic, drugs: [FOLFOX], next: [ramucirumab]}
      - {setting: neoadjuvant, drugs: [FLOT]}
      - {setting: adjuvant, needs: [node-positive], drugs: [CAPOX], next: [ramucirumab]}
  esophagus:
    spreads_to: liver
    operations: 'o?esophag(?:ogastr)?ectomy'
    not_operable: [bulky]
    failures:
      - {setting: metastatic, needs: [her2-positive], unless: [her2-negative], drugs: [FOLFOX, trastuzumab]}
      - {setting: metastatic, drugs: [FOLFOX]}
      - {setting: neoadjuvant, needs: [adenocarcinoma], drugs: [FLOT]}
  pancreas:
    spreads_to: liver
    operations: 'whipple(?: procedure| resection)?|pancreat(?:ic)?oduodenectomy|pancreatectomy'
    not_operable: [bulky, locally-advanced]
    failures:
      - {setting: metastatic, drugs: [FOLFIRINOX], next: [gemcitabine]}
      - {setting: neoadjuvant, drugs: [FOLFIRINOX], next: [gemcitabine]}
      - {setting: adjuvant, drugs: [FOLFIRINOX], next: [gemcitabine]}
  prostate:
    spreads_to: bone
    operations: 'prostatectomy'
    not_operable: [bulky]
    failures:
      # Androgen deprivation goes on after progression, so it is not among the drugs to drop.
      - {setting: metastatic, drugs: [abiraterone], beside: androgen deprivation, next: [docetaxel]}
  ovary:
    # Stage IV is still debulked and treated for remission, so the stage is not changed.
    operations: 'debulking(?: surgery)?|cytoreducti(?:on|ve surgery)'
    failures:
      - {setting: metastatic, drugs: [carboplatin, paclitaxel]}
  melanoma:
    spreads_to: lung
    operations: 'wide (?:local )?excision'
    failures:
      - {setting: metastatic, unless: [autoimmune], drugs: [nivolumab, ipilimumab]}
      - {setting: adjuvant, needs: [node-positive], unless: [autoimmune], drugs: [nivolumab]}
  bladder:
    spreads_to: lung
    operations: 'cyst(?:oprostat)?ectomy'
    not_operable: [bulky]
    failures:
      - {setting: metastatic, drugs: [gemcitabine, carboplatin]}
      - {setting: neoadjuvant, unless: [kidney-disease], drugs: [gemcitabine, cisplatin]}
  kidney:
    spreads_to: lung
    operations: 'nephrectomy'
    not_operable: [bulky]
    failures:
      - {setting: metastatic, unless: [autoimmune], drugs: [pembrolizumab, axitinib], next: [cabozantinib]}
  head-and-neck:
    # Its stage IV need not be metastatic, so neither its stage nor its setting is read from that.
    operations: 'laryngectomy|glossectomy'
    not_operable: [bulky]

# Drugs that a chart may already name. Regimens and brands stand for their generic names.
drugs: [
  abemaciclib, abiraterone, adagrasib, afatinib, alectinib, anastrozole, apalutamide, atezolizumab, axitinib,
  bevacizumab, brigatinib, cabozantinib, capecitabine, carboplatin, cetuximab, cisplatin, crizotinib,
  cyclophosphamide, dabrafenib, docetaxel, dostarlimab, doxorubicin, durvalumab, encorafenib, enzalutamide,
  erlotinib, etoposide, exemestane, fluorouracil, fulvestrant, gefitinib, gemcitabine, ipilimumab, irinotecan,
  letrozole, lorlatinib, niraparib, nivolumab, olaparib, osimertinib, oxaliplatin, paclitaxel, palbociclib,
  panitumumab, pembrolizumab, pemetrexed, pertuzumab, ramucirumab, ribociclib, sotorasib, sunitinib, tamoxifen,
  trametinib, trastuzumab, trastuzumab deruxtecan, trastuzumab emtansine, vinorelbine,
]
stands_for:
  folfox: [oxaliplatin, fluorouracil]
  mfolfox6: [oxaliplatin, fluorouracil]
  folfiri: [irinotecan, fluorouracil]
  folfirinox: [oxaliplatin, irinotecan, fluorouracil]
  capox: [oxaliplatin, capecitabine]
  xelox: [oxaliplatin, capecitabine]
  flot: [oxaliplatin, docetaxel, fluorouracil]
  tchp: [docetaxel, carboplatin, trastuzumab, pertuzumab]
  thp: [trastuzumab, pertuzumab]
  5-fu: [fluorouracil]
  avastin: [bevacizumab]
  herceptin: [trastuzumab]
  ibrance: [palbociclib]
  keytruda: [pembrolizumab]
  opdivo: [nivolumab]
  tagrisso: [osimertinib]
  taxol: [paclitaxel]
  xeloda: [capecitabine]
