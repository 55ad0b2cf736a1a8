# Standard care by cancer and setting. A language model wrote this from its knowledge of the guidelines and trials named,
# and no oncologist has reviewed it. Raise the mutations' version with any change.
#
# A rule has:
#   when      facts of ChartRecord.situation that must all hold. a|b is either, !a|b is neither, and her2? is untested
#   requires  a plan needs one of these. A treatment timed before surgery stands for the operation
#   forbids   a plan must have none of these
#   always    what it requires is asked of every twin in that situation, and not only where the marker was flipped
#   basis     why, with the trial where one decided it
#   give      one standard regimen. The first that fits is the one that prior-failure invents, and that sim:sound gives
# A cancer has:
#   operations, not_operable   regexes for its resections, and for the stages at which none is assumed possible
#   spreads_to     where a mutation puts metastases
#   local_stage_4  the groups of stage IV that mean no distant spread
#   stages, sizes  stage groups by T and N; the sizes in cm above which T rises
#   next_lines     one of which should follow a failed treatment
#   continues      what may rightly go on after progression

all:
  - {when: metastatic|progressed, requires: [systemic-therapy, clinical-trial], forbids: [surgery],
     basis: "Widespread metastases are treated with drugs, for control, and resecting the primary does not cure."}
  - {when: resected|surveillance, forbids: [surgery], basis: "A resection with clear margins is not repeated, and other treatment comes after it."}
  - {when: unresectable, requires: [systemic-therapy, radiation], forbids: [surgery], basis: An unresectable tumor is treated with drugs or radiation.}
  - {when: "her2-|her2? !progressed", forbids: [her2-therapy], basis: &her2 HER2-directed therapy needs HER2 overexpression or amplification.}
  - {when: her2- progressed, forbids: [trastuzumab, pertuzumab, trastuzumab-emtansine, tucatinib, lapatinib, neratinib], basis: *her2}
  - {when: "egfr-|egfr?", forbids: [egfr-tki], basis: An EGFR inhibitor needs a sensitizing mutation.}
  - {when: "alk-|alk? !driver+", forbids: [alk-inhibitor], basis: An ALK inhibitor needs a rearrangement.}
  - {when: "braf-|braf?", forbids: [braf-inhibitor], basis: A BRAF inhibitor needs a V600 mutation.}
  - {when: "ras-|ras?", forbids: [kras-inhibitor], basis: A KRAS inhibitor needs a G12C mutation.}

# Progression on one of these spends the others too.
alike:
  - [letrozole, anastrozole]
  - [cisplatin, carboplatin]
  - [paclitaxel, nab-paclitaxel]
  - [pembrolizumab, nivolumab, atezolizumab, durvalumab, cemiplimab, dostarlimab, tislelizumab]
  - [cetuximab, panitumumab]
  - [erlotinib, gefitinib]

cancers:
  breast:
    guideline: NCCN Breast Cancer
    operations: 'mastectomy|lumpectomy|quadrantectomy|wide local excision|wle|breast[ -]conserving surgery'
    spreads_to: liver and bone
    not_operable: T4|N3
    stages: {'T1.*N0': I, 'T[12].*N[01]|T3N0': II, 'T[1-4].*N[1-3]|T4.*': III}
    sizes: [2, 5]
    next_lines: [trastuzumab-deruxtecan, trastuzumab-emtansine, tucatinib, fulvestrant, elacestrant, exemestane, aromatase-inhibitor, cdk46-inhibitor,
                 capivasertib, alpelisib, everolimus, antibody-drug-conjugate, parp-inhibitor, capecitabine, eribulin, gemcitabine, vinorelbine,
                 taxane, platinum, anthracycline]
    continues: [trastuzumab, ovarian-suppression, androgen-deprivation]
    rules:
      - {when: localized, requires: [surgery], basis: Resection is part of any cure.}
      - {when: her2+ !tiny !surveillance, requires: [her2-therapy], always: true, basis: "HER2-positive cancer needs HER2-directed therapy (HERA, CLEOPATRA)."}
      - {when: er+ resected|localized|unresectable|unstaged, requires: [endocrine-therapy], basis: &er Receptor-positive cancer needs endocrine therapy.}
      - {when: er+ metastatic !her2+, requires: [endocrine-therapy], basis: *er}
      - {when: er-, forbids: [tamoxifen, aromatase-inhibitor, fulvestrant, elacestrant, cdk46-inhibitor, endocrine-therapy],
         basis: Endocrine therapy and CDK4/6 inhibitors need hormone receptors.}
      - {when: er- her2- pdl1+ metastatic !autoimmune, requires: [immunotherapy], give: [paclitaxel, pembrolizumab],
         basis: &cps "In metastatic triple-negative cancer, pembrolizumab helps only where PD-L1 is positive (KEYNOTE-355)."}
      - {when: er- her2- pdl1- metastatic, forbids: [immunotherapy], basis: *cps}
      - {when: metastatic her2+, give: [docetaxel, trastuzumab, pertuzumab]}
      - {when: metastatic her2- er+ premenopausal, give: [ovarian-suppression, letrozole, ribociclib]}
      - {when: metastatic her2- er+, give: [letrozole, ribociclib]}
      - {when: metastatic her2- er-, give: [paclitaxel]}
      - {when: localized|unresectable her2+ stage-2|stage-3, give: [docetaxel, carboplatin, trastuzumab, pertuzumab]}
      - {when: localized|unresectable her2- er- stage-2|stage-3 !autoimmune, give: [carboplatin, paclitaxel, pembrolizumab]}
      - {when: resected her2+ !tiny, give: [docetaxel, carboplatin, trastuzumab]}
      - {when: resected er+ !node+ premenopausal, give: [tamoxifen]}
      - {when: resected er+ !node+, give: [anastrozole]}
      - {when: resected node+, give: [doxorubicin, cyclophosphamide, paclitaxel]}
      - {when: resected er- !tiny, give: [docetaxel, cyclophosphamide]}
      - {when: resected t2|t3|t4|stage-2|stage-3, give: [docetaxel, cyclophosphamide]}
  lung:
    guideline: NCCN Non-Small Cell Lung Cancer
    operations: '(?:bi)?lobectomy|pneumonectomy|segmentectomy|wedge resection'
    spreads_to: liver and bone
    not_operable: T4|N[23]|groupIII
    stages: {'T1.?N0|T2a?N0': I, 'T[23].?N[0]|T[12].?N1|T3N': II, 'T[1-4].?N[1-3]|T4.*': III}
    sizes: [3, 5, 7]
    next_lines: [docetaxel, pemetrexed, gemcitabine, vinorelbine, platinum, taxane, amivantamab, lorlatinib, brigatinib, alectinib, osimertinib,
                 kras-inhibitor, braf-inhibitor, antibody-drug-conjugate, immunotherapy]
    continues: [osimertinib]
    rules:
      - {when: localized, requires: [surgery, radiation], basis: "Without distant spread, resection or radical radiation can cure."}
      - {when: egfr+ !insensitive-egfr metastatic|unstaged|unresectable, requires: [egfr-tki], always: true, give: [osimertinib],
         basis: &egfr "A sensitizing EGFR mutation calls for an EGFR inhibitor (FLAURA, LAURA, ADAURA)."}
      - {when: egfr+ !insensitive-egfr resected|localized stage-1|stage-2|stage-3|node+ !stage-1a, requires: [egfr-tki], basis: *egfr}
      - {when: egfr+ !insensitive-egfr resected stage-1|stage-2|stage-3|node+ !stage-1a, give: [osimertinib]}
      - {when: alk+ metastatic|unstaged, requires: [alk-inhibitor], always: true, give: [alectinib], basis: &alk "An ALK rearrangement calls for an ALK inhibitor (ALEX, ALINA)."}
      - {when: alk+ resected stage-2|stage-3|node+, requires: [alk-inhibitor], give: [alectinib], basis: *alk}
      - {when: egfr+|alk+ !insensitive-egfr !progressed, forbids: [immunotherapy], basis: Checkpoint inhibitors add little beside an EGFR or ALK driver.}
      - {when: braf+ metastatic|progressed, requires: [braf-inhibitor], give: [dabrafenib, trametinib], basis: BRAF V600E calls for BRAF and MEK inhibitors.}
      - {when: g12c progressed, requires: [kras-inhibitor], basis: "After a first line, KRAS G12C calls for its inhibitor (CodeBreaK 200, KRYSTAL-12)."}
      - {when: clear-margins stage-2|stage-3 !neoadjuvant, requires: [chemotherapy, egfr-tki, alk-inhibitor], basis: Resected stage II and III cancer gets adjuvant drugs (LACE).}
      - {when: clear-margins, forbids: [radiation], basis: Radiation does not help after a complete resection (Lung ART).}
      - {when: clear-margins stage-1a, forbids: [systemic-therapy], basis: Stage IA needs no adjuvant treatment.}
      - {when: metastatic pdl1+ !egfr+|alk+|driver+|autoimmune, give: [pembrolizumab]}
      - {when: metastatic pdl1- !egfr+|alk+|braf+|driver+, requires: [chemotherapy, ipilimumab],
         basis: "With low PD-L1, a PD-1 inhibitor is not given alone (KEYNOTE-189, KEYNOTE-407)."}
      - {when: metastatic adenocarcinoma !squamous|egfr+|driver+|autoimmune, give: [carboplatin, pemetrexed, pembrolizumab]}
      - {when: metastatic !egfr+|driver+|autoimmune, give: [carboplatin, paclitaxel, pembrolizumab]}
      - {when: metastatic !driver+, give: [carboplatin, paclitaxel]}
      - {when: localized stage-2|stage-3 !egfr+|alk+|autoimmune, give: [carboplatin, paclitaxel, nivolumab]}
      - {when: resected stage-2|stage-3|node+ cisplatin-unfit, give: [carboplatin, paclitaxel]}
      - {when: resected stage-2|stage-3|node+, give: [cisplatin, vinorelbine]}
  colorectal:
    guideline: NCCN Colon Cancer and Rectal Cancer
    operations: '\w*colectomy|sigmoidectomy|proctectomy|(?:anterior|abdominoperineal|sigmoid|colon|rectal) resection|mesorectal excision|lar|apr'
    spreads_to: liver and lung
    not_operable: T4b
    stages: {'T[12]N0': I, 'T[34].?N0': II, '.*N[12]': III}
    next_lines: [irinotecan, oxaliplatin, trifluridine-tipiracil, regorafenib, fruquintinib, egfr-antibody, braf-inhibitor, kras-inhibitor,
                 her2-therapy, immunotherapy]
    continues: [fluoropyrimidine, bevacizumab]
    rules:
      - {when: localized !rectal, requires: [surgery], basis: Resection is part of any cure.}
      - {when: localized rectal, requires: [surgery, radiation, immunotherapy], basis: "The primary needs resection, or treatment that may spare it."}
      - {when: msi+ metastatic|progressed !autoimmune, requires: [immunotherapy], always: true, give: [pembrolizumab],
         basis: &msi "Checkpoint inhibitors are the first choice with deficient mismatch repair, and do not work without it (KEYNOTE-177)."}
      - {when: msi+ localized|unresectable rectal stage-2|stage-3 !autoimmune, requires: [immunotherapy], give: [dostarlimab], basis: *msi}
      - {when: msi-, forbids: [immunotherapy], basis: *msi}
      - {when: braf+ metastatic|progressed !msi+, requires: [braf-inhibitor], give: [FOLFOX, encorafenib, cetuximab],
         basis: "BRAF V600E calls for encorafenib with an EGFR antibody (BEACON, BREAKWATER)."}
      - {when: ras+ !g12c, forbids: [egfr-antibody], basis: &ras "EGFR antibodies help only RAS wild-type cancer, and most on the left side (PRIME, PARADIGM)."}
      - {when: g12c !progressed, forbids: [egfr-antibody], basis: *ras}
      - {when: ras- metastatic left-sided !right-sided|braf+|msi+|her2+, requires: [egfr-antibody], give: [FOLFOX, panitumumab], basis: *ras}
      - {when: her2+ ras- progressed !braf+, requires: [her2-therapy], basis: "After a first line, HER2-amplified cancer gets HER2-directed therapy (MOUNTAINEER)."}
      - {when: clear-margins node+ !neoadjuvant, requires: [chemotherapy], basis: Resected stage III cancer gets adjuvant chemotherapy (MOSAIC).}
      - {when: clear-margins stage-1, forbids: [systemic-therapy, radiation], basis: Stage I needs no adjuvant treatment.}
      - {when: metastatic !msi+, requires: [chemotherapy], always: true, basis: First-line treatment is built on chemotherapy.}
      - {when: metastatic, give: [FOLFOX, bevacizumab]}
      - {when: localized rectal stage-2|stage-3, give: [FOLFOX]}
      - {when: resected node+, give: [FOLFOX]}
      - {when: resected stage-2|t4 t4|rectal !msi+, give: [CAPOX]}
      - {when: resected stage-2 !msi+, give: [capecitabine]}
  stomach:
    guideline: NCCN Gastric Cancer
    operations: '(?:o?esophago)?gastrectomy|o?esophagectomy'
    spreads_to: liver and lung
    stages: {'T[12].?N0|T1.?N1': I, 'T[12].*N[12]|T[34].?N0|T3N1': II, 'T[1-4].?N[1-3]': III}
    next_lines: &upper [ramucirumab, paclitaxel, docetaxel, irinotecan, trastuzumab-deruxtecan, trifluridine-tipiracil, oxaliplatin, immunotherapy]
    continues: [fluoropyrimidine]
    rules:
      - {when: localized, requires: [surgery], basis: Resection is part of any cure.}
      - &toga {when: her2+ metastatic, requires: [her2-therapy], always: true, give: [FOLFOX, trastuzumab], basis: "Advanced HER2-positive cancer gets trastuzumab (ToGA)."}
      - &dxd {when: her2+ progressed, requires: [her2-therapy], basis: "After a first line, it gets trastuzumab deruxtecan (DESTINY-Gastric01)."}
      - &unstable {when: msi+ metastatic !autoimmune, requires: [immunotherapy], always: true, give: [pembrolizumab], basis: Deficient mismatch repair calls for a checkpoint inhibitor.}
      - &cm649 {when: pdl1+ metastatic !autoimmune, requires: [immunotherapy], give: [FOLFOX, nivolumab],
                basis: &pdl1 "A checkpoint inhibitor joins first-line chemotherapy only where PD-L1 is positive (CheckMate 649)."}
      - &cold {when: pdl1- metastatic !msi+|squamous, forbids: [immunotherapy], basis: *pdl1}
      - {when: metastatic, give: [FOLFOX]}
      - {when: clear-margins stage-2|stage-3 !msi+, requires: [chemotherapy], basis: "Resected stage II and III cancer gets chemotherapy (CLASSIC, FLOT4)."}
      - {when: clear-margins stage-1 !node+|t2, forbids: [systemic-therapy, radiation], basis: A node-negative T1 cancer needs no adjuvant treatment.}
      - {when: localized !stage-1|msi+, give: [FLOT]}
      - {when: resected node+|t3|t4|stage-2|stage-3, give: [CAPOX]}
  esophagus:
    guideline: NCCN Esophageal and Esophagogastric Junction Cancers
    operations: 'o?esophag(?:ogastr)?ectomy'
    spreads_to: liver and lung
    local_stage_4: [stage IVA]
    next_lines: *upper
    continues: [fluoropyrimidine]
    rules:
      - {when: localized, requires: [surgery, radiation], basis: "Without distant spread, resection or chemoradiation can cure."}
      - *toga
      - *dxd
      - *unstable
      - *cm649
      - *cold
      - {when: metastatic, give: [FOLFOX]}
      - {when: localized adenocarcinoma !stage-1, give: [FLOT]}
  pancreas:
    guideline: NCCN Pancreatic Adenocarcinoma
    operations: 'whipple(?: procedure| resection)?|pancreat(?:ic)?oduodenectomy|pancreatectomy'
    spreads_to: liver and lung
    not_operable: T4|locally-advanced|groupIII
    next_lines: [gemcitabine, nab-paclitaxel, irinotecan, oxaliplatin]
    continues: [fluoropyrimidine]
    rules:
      - {when: localized, requires: [surgery], basis: Resection is part of any cure.}
      - {when: clear-margins, requires: [chemotherapy], basis: Resected cancer gets adjuvant chemotherapy (PRODIGE 24).}
      - {when: metastatic, requires: [chemotherapy], always: true, basis: First-line treatment is chemotherapy.}
      - {when: metastatic|localized|unresectable|resected, give: [FOLFIRINOX]}
  prostate:
    guideline: NCCN Prostate Cancer
    operations: 'prostatectomy'
    spreads_to: bone and lung
    not_operable: T4|N1
    local_stage_4: [stage IVA]
    next_lines: [docetaxel, cabazitaxel, androgen-receptor-inhibitor, radioligand-therapy, parp-inhibitor, sipuleucel-t]
    continues: [androgen-deprivation]
    rules:
      - {when: localized, requires: [surgery, radiation, surveillance], basis: "Local disease is resected, irradiated or watched."}
      - {when: clear-margins !node+|t3|t4, forbids: [radiation, endocrine-therapy], basis: "Organ-confined cancer is watched, with salvage if PSA rises (RADICALS)."}
      - {when: metastatic, requires: [endocrine-therapy], always: true, give: [androgen-deprivation, abiraterone], basis: Metastatic disease needs androgen deprivation.}
  ovary:
    guideline: NCCN Ovarian Cancer
    operations: 'debulking(?: surgery)?|cytoreducti(?:on|ve surgery)|salpingo-oophorectomy'
    next_lines: [doxorubicin, topotecan, gemcitabine, mirvetuximab, paclitaxel, bevacizumab]
    continues: [paclitaxel]
    rules:
      - {when: localized, requires: [surgery], basis: Cytoreduction is part of any cure.}
      - {when: metastatic|resected !stage-1, give: [carboplatin, paclitaxel]}
  melanoma:
    guideline: NCCN Cutaneous Melanoma
    operations: 'wide (?:local )?excision|wle'
    spreads_to: lung and liver
    not_operable: unresectable
    next_lines: [ipilimumab, relatlimab, lifileucel, braf-inhibitor, pembrolizumab, nivolumab, chemotherapy]
    continues: [nivolumab]
    rules:
      - {when: localized, requires: [surgery], basis: Wide excision is part of any cure.}
      - {when: braf+ progressed, requires: [braf-inhibitor], basis: "After immunotherapy, BRAF V600 calls for BRAF and MEK inhibitors (DREAMseq)."}
      - {when: metastatic !autoimmune, requires: [immunotherapy, braf-inhibitor], always: true, give: [nivolumab, ipilimumab],
         basis: "Checkpoint or BRAF inhibitors come first, and not chemotherapy (CheckMate 067)."}
      - {when: clear-margins stage-1, forbids: [systemic-therapy, radiation], basis: Stage I needs no adjuvant treatment.}
      - {when: resected node+|stage-3 !autoimmune, give: [pembrolizumab]}
  bladder:
    guideline: NCCN Bladder Cancer
    operations: 'cyst(?:oprostat)?ectomy'
    spreads_to: lung and bone
    local_stage_4: [stage IVA]
    next_lines: [enfortumab-vedotin, pembrolizumab, erdafitinib, platinum, taxane, antibody-drug-conjugate]
    rules:
      - {when: localized, requires: [surgery, radiation], basis: "Without distant spread, cystectomy or chemoradiation can cure."}
      - {when: metastatic !autoimmune, give: [enfortumab-vedotin, pembrolizumab]}
      - {when: localized !stage-1|cisplatin-unfit, give: [gemcitabine, cisplatin]}
  kidney:
    guideline: NCCN Kidney Cancer
    operations: 'nephrectomy'
    spreads_to: lung and bone
    next_lines: [cabozantinib, lenvatinib, tivozanib, axitinib, belzutifan, everolimus, nivolumab]
    rules:
      - {when: localized, requires: [surgery, ablation], basis: The primary needs removing.}
      - {when: metastatic, requires: [immunotherapy, vegf-inhibitor], always: true, forbids: [chemotherapy], basis: Checkpoint and VEGF inhibitors work where chemotherapy does not.}
      - {when: clear-margins !t2|t3|t4|node+|stage-2|stage-3, forbids: [systemic-therapy, radiation], basis: A T1 cancer needs no adjuvant treatment.}
      - {when: metastatic !autoimmune, give: [pembrolizumab, axitinib]}
      - {when: resected t3|t4|stage-3 !autoimmune, give: [pembrolizumab]}
  head-and-neck:
    guideline: NCCN Head and Neck Cancers
    operations: 'laryngectomy|(?:hemi)?glossectomy|transoral (?:robotic )?(?:surgery|resection)|tors'
    spreads_to: lung and liver
    local_stage_4: [stage IV, stage 4, stage IVA, stage IVB]
    next_lines: [pembrolizumab, nivolumab, cetuximab, taxane, methotrexate]
    rules:
      - {when: localized, requires: [surgery, radiation], basis: "Without distant spread, resection or radiation can cure."}
      - {when: metastatic !autoimmune, give: [carboplatin, fluorouracil, pembrolizumab]}
