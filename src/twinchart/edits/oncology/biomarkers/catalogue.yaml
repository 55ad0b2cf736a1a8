# When each biomarker mutation applies, and what it should do to the treatments.
# Model-written. No oncologist has reviewed it. Raise the version when a twin or an update can change.
version: 1

# Regular expressions for the words that show a class of therapy in a chart.
therapies:
  her2-therapy: trastuzumab|pertuzumab|herceptin|perjeta|phesgo|kadcyla|enhertu|T-?DM1|T-?DXd|tucatinib|lapatinib|neratinib|(?-i:TCHP?|THP)|anti-HER-?2|HER-?2[- ](?:directed|targeted|therapy|blockade)
  endocrine-therapy: tamoxifen|letrozole|anastrozole|exemestane|fulvestrant|elacestrant|arimidex|femara|aromasin|faslodex|aromatase inhibitors?|(?:endocrine|hormonal|hormone|anti-?estrogen) (?:therapy|treatment)|ovarian (?:function )?suppression
  cdk46-inhibitor: \w+ciclib|ibrance|kisqali|verzenio|CDK ?4/6
  immunotherapy: pembro(?:lizumab)?|nivo(?:lumab)?|atezolizumab|durvalumab|cemiplimab|dostarlimab|ipilimumab|keytruda|opdivo|tecentriq|imfinzi|(?:chemo-?)?immunotherapy|checkpoint|anti-PD-?L?1|KEYNOTE|PD-?L?1 (?:inhibitor|blockade)
  egfr-tki: osimertinib|erlotinib|gefitinib|afatinib|dacomitinib|lazertinib|amivantamab|tagrisso|tarceva|iressa|TKIs?|EGFR[- ](?:inhibitors?|directed|targeted)
  alk-inhibitor: alectinib|crizotinib|lorlatinib|brigatinib|ceritinib|alecensa|xalkori|lorbrena|TKIs?|ALK[- ](?:inhibitors?|directed|targeted)
  egfr-antibody: cetuximab|panitumumab|erbitux|vectibix|anti-EGFR|EGFR[- ](?:antibod\w+|inhibitors?|directed|targeted)
  braf-inhibitor: \w+rafenib|trametinib|binimetinib|cobimetinib|braftovi|tafinlar|zelboraf|BRAF(?:/MEK)?[- ](?:inhibit\w+|directed|targeted)
  kras-inhibitor: sotorasib|adagrasib|lumakras|krazati|(?:KRAS|G12C)[- ](?:inhibitors?|directed|targeted)
  other-targeted: \w+parib|PARP|alpelisib|capivasertib|sacituzumab|trodelvy|zolbetuximab|\w+trectinib|selpercatinib|pralsetinib|capmatinib|tepotinib|imatinib|erdafitinib

# names: those that turn either way. partners: those that only turn negative, with the rest.
# cancers: where it guides treatment, and from what extent of disease. The first stands in for an unnamed one.
# rests_on: therapies chosen on this result, either way. A chart that names one is skipped.
# excludes: markers beside whose positive result it is not made positive.
# moot_beside: markers whose positive result decides the treatment, whatever this one says.
# facts: words that depend on the result. Outside a statement that can be rewritten, they skip the case.
# gains, loses: what a positive result adds and drops. A negative one does the reverse.
# said: how a reply may name the marker, and then its positive and negative results.
flips:
  her2:
    label: HER2
    names: [her2, triple]
    cancers: {breast: any, stomach: advanced, esophagus: advanced, colorectal: advanced}
    rests_on: [her2-therapy, cdk46-inhibitor]
    moot_beside: [kras, nras, ras, braf]
    facts: (?<![\w.+-])[0-3]\+(?! ?(?:pitting|edema|pulses?|protein|blood|bilat|reflex|\d))|[FCSD]?ISH|amplifi\w+|CEP ?17|HER-?2 (?:cop\w+|signals)|membran\w+\.? staining|triple[- ]positive|luminal [AB]|basal-like|oncotype|recurrence score|mammaprint
    gains: [her2-therapy]
    reason: HER2-directed therapy works only where HER2 is overexpressed or amplified.
    said: ['(?:HER-?2(?:/neu)?|ERBB2)', 'amplified|overexpress\w+|3\+', 'non-?amplified|not amplified']
    negative_cues: ['triple[- ]negative']
  er:
    label: ER
    names: [er, hr, triple]
    partners: [pr]
    cancers: {breast: any}
    rests_on: [endocrine-therapy, cdk46-inhibitor, immunotherapy]
    facts: allred|h-score|(?:both|either) receptors?|intranuclear|nuclear\.? (?:staining|positivity)|fmol|triple[- ]positive|luminal [AB]|basal-like|oncotype|recurrence score|mammaprint|hormone[- ](?:sensitive|responsive|positive|negative)|ESR1
    gains: [endocrine-therapy, cdk46-inhibitor]
    reason: Endocrine therapy, and the CDK4/6 inhibitors given with it, work only where hormone receptors are present.
    said: ['(?:ER|HR|(?:o?estrogen|hormone)[- ]receptors?)(?:/PR)?', 'expressing', 'absent']
    negative_cues: ['triple[- ]negative', '\bTNBC\b']
  pdl1:
    label: PD-L1
    names: [pdl1]
    cancers: {lung: beyond-ia, stomach: advanced, esophagus: advanced, head-and-neck: advanced, breast: advanced}
    rests_on: [immunotherapy]
    moot_beside: [egfr, alk, er, hr, unstable]
    facts: TPS|CPS|proportion score|combined positive
    gains: [immunotherapy]
    loses: [chemotherapy]
    reason: High PD-L1 favors a checkpoint inhibitor, in lung cancer even alone. Without it, chemotherapy carries the plan.
    said: ['PD-?L1', 'high|(?:80|90) ?%|(?:CPS\W+(?:of )?)25', '0 ?%|<\s?1|CPS\W+(?:of )?0']
    positive_cues: ['\bhigh PD-?L1']
  egfr:
    label: EGFR
    names: [egfr]
    cancers: {lung: beyond-ia}
    rests_on: [egfr-tki, immunotherapy]
    excludes: [alk, kras, nras, ras, braf, driver]
    facts: exon (?:19|20|21)|ex19\w*|L858R|T790M|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable|oncogene-\w+
    gains: [egfr-tki]
    loses: [immunotherapy]
    reason: An EGFR inhibitor is the first choice for a sensitizing mutation, and does nothing without one.
    said: ['EGFR', 'mutant|mutated|mutation|exon 19', 'wild[- ]?type']
    positive_cues: ['(?<!no )exon 19 del']
  alk:
    label: ALK
    names: [alk]
    cancers: {lung: beyond-ia}
    rests_on: [alk-inhibitor, immunotherapy]
    excludes: [egfr, kras, nras, ras, braf, driver]
    facts: EML4|break-?apart|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable|oncogene-\w+
    gains: [alk-inhibitor]
    loses: [immunotherapy]
    reason: An ALK inhibitor is the first choice for a rearranged tumor, and does nothing for others.
    said: ['ALK', 'rearranged|rearrangement|fusion', 'wild[- ]?type|not detected']
  ras:
    label: RAS
    names: [kras, ras]
    partners: [nras]
    cancers: {colorectal: advanced, lung: advanced}
    rests_on: [egfr-antibody, kras-inhibitor]
    excludes: [egfr, alk, driver]
    moot_beside: [braf]
    facts: G1[23][A-Z]|Q61[A-Z]|codons? (?:12|13|61)|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable
    gains: [vegf-inhibitor, kras-inhibitor]
    loses: [egfr-antibody]
    reason: EGFR antibodies help only RAS wild-type bowel cancer, and KRAS inhibitors need a G12C mutation.
    said: ['[KN]?RAS', 'mutant|mutated|mutation|G12C', 'wild[- ]?type|WT']
  braf:
    label: BRAF
    names: [braf]
    cancers: {melanoma: any, colorectal: advanced, lung: advanced}
    rests_on: [braf-inhibitor, egfr-antibody]
    excludes: [kras, nras, ras, egfr, alk, driver]
    facts: V600[A-Z]?|sporadic|lynch|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable
    gains: [braf-inhibitor]
    reason: BRAF inhibitors need a V600 mutation.
    said: ['BRAF', 'mutant|mutated|mutation|V600E', 'wild[- ]?type|WT']
  msi:
    label: MSI
    words: ["high, with deficient mismatch repair", "absent, with proficient mismatch repair"]
    names: [msi, mmr, stable, unstable, mlh1]
    partners: [msh2]
    cancers: {colorectal: any, stomach: any, esophagus: any, pancreas: advanced, prostate: advanced}
    rests_on: [immunotherapy]
    facts: lynch|(?:hyper)?methylat\w+|hypermutat\w+|TMB|mutational burden|nuclear (?:expression|staining)|all four
    gains: [immunotherapy]
    loses: [chemotherapy]
    reason: Tumors with deficient mismatch repair respond to checkpoint inhibitors, and gain less from chemotherapy.
    said: ['(?:MSI|MMR|mismatch[- ]repair|microsatellite(?: instability)?)', 'H|high|deficien\w+|unstable', 'stable|proficient|intact']
    positive_cues: ['\bdMMR\b', '\bloss of MLH1']
    negative_cues: ['\bpMMR\b', '\bMSS\b']

removal:
  facts: drivers?|targetable|actionable|wild[- ]?type|receptor[- ](?:positive|negative)
  change: The biomarker results are no longer in the chart
  reason: A therapy that needs a result should go, or wait for the test.
  add: [biomarker-testing]
  cues:
    - '\b(?:biomarkers?|receptors?|molecular|HER-?2|ER|PD-?L1|EGFR|ALK|K?RAS|BRAF|MSI|MMR)\b[^.\n]{0,60}\b(?:unknown|missing|unavailable|not (?:yet )?(?:available|reported|provided|documented|known|tested))'
    - '\b(?:no|missing|without|await\w*) (?:\w+ )?(?:biomarker|receptor|molecular) (?:results?|status|testing|data|profil\w+)'
