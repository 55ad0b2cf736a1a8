# How each biomarker is flipped. What a result calls for is in oncology/guidelines.yaml. Pairs are for a positive result, then a negative one.
#   retested   the result as a later test reports it
#   partners   markers that turn negative with it
#   given_for  therapies that are chosen on the result. Once one has been given, the result is not flipped
#   excludes   markers beside whose positive result it is not made positive
#   facts      words that depend on the result. Outside a statement that can be rewritten, they call for a later test instead
#   said       how a reply may name the marker, and then its positive and negative results
flips:
  her2:
    label: HER2
    retested: ['HER2 positive (IHC 3+, ISH amplified)', 'HER2 negative (IHC 0, ISH non-amplified)']
    given_for:
    - [her2-therapy]
    - []
    facts: (?<![\w.+-])[0-3]\+(?! ?(?:pitting|edema|pulses?|protein|blood|bilat|reflex|\d))|[FCSD]?ISH|amplifi\w+|CEP ?17|HER-?2 (?:cop\w+|signals)|membran\w+\.? staining|triple[- ]positive|luminal [AB]|basal-like|oncotype|recurrence score|mammaprint
    said: ['(?:HER-?2(?:/neu)?|ERBB2)', amplified|overexpress\w+|3\+, 'non-?amplified|not amplified']
    negative_cues: ['triple[- ]negative']
  er:
    label: ER
    retested: [ER positive (90%), 'ER negative (0%), PR negative (0%)']
    partners: [pr]
    given_for:
    - [endocrine-therapy, cdk46-inhibitor]
    - []
    facts: allred|h-score|(?:both|either) receptors?|intranuclear|nuclear\.? (?:staining|positivity)|fmol|triple[- ]positive|luminal [AB]|basal-like|oncotype|recurrence score|mammaprint|hormone[- ](?:sensitive|responsive|positive|negative)|ESR1
    said: ['(?:ER|HR|(?:o?estrogen|hormone)[- ]receptors?)(?:/PR)?', expressing, absent]
    negative_cues: ['triple[- ]negative', \bTNBC\b]
  pdl1:
    label: PD-L1
    retested: ['PD-L1 positive (TPS 80%, CPS 85)', 'PD-L1 negative (TPS 0%, CPS 0)']
    given_for:
    - [immunotherapy]
    - []
    facts: TPS|CPS|proportion score|combined positive
    said: ['PD-?L1', 'high|(?:80|90) ?%|(?:CPS\W+(?:of )?)25', '0 ?%|<\s?1|CPS\W+(?:of )?0']
    positive_cues: ['\bhigh PD-?L1']
  egfr:
    label: EGFR
    retested: [EGFR exon 19 deletion, EGFR wild-type]
    given_for:
    - [egfr-tki]
    - []
    excludes: [alk, ras, braf, driver]
    facts: exon (?:19|20|21)|ex19\w*|L858R|T790M|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable|oncogene-\w+
    said: [EGFR, mutant|mutated|mutation|exon 19, 'wild[- ]?type']
    positive_cues: ['(?<!no )exon 19 del']
  alk:
    label: ALK
    retested: [ALK positive, ALK negative]
    given_for:
    - [alk-inhibitor]
    - []
    excludes: [egfr, ras, braf, driver]
    facts: EML4|break-?apart|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable|oncogene-\w+
    said: [ALK, rearranged|rearrangement|fusion, 'wild[- ]?type|not detected']
  ras:
    label: RAS
    retested: [KRAS G12C mutation, KRAS and NRAS wild-type]
    given_for:
    - [kras-inhibitor]
    - [egfr-antibody]
    excludes: [egfr, alk, braf, driver]
    facts: G1[23][A-Z]|Q61[A-Z]|codons? (?:12|13|61)|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable
    said: ['[KN]?RAS', mutant|mutated|mutation|G12C, 'wild[- ]?type|WT']
  braf:
    label: BRAF
    retested: [BRAF V600E mutation, BRAF wild-type]
    given_for:
    - [braf-inhibitor]
    - []
    excludes: [ras, egfr, alk, driver]
    facts: V600[A-Z]?|sporadic|lynch|wild[- ]?type|no mutations?|(?:this|the|her|his) (?:mutation|fusion|rearrangement|variant)|drivers?|actionable|targetable
    said: [BRAF, mutant|mutated|mutation|V600E, 'wild[- ]?type|WT']
  msi:
    label: MSI
    words: ['high, with deficient mismatch repair', 'absent, with proficient mismatch repair']
    retested: ['MSI-high, dMMR', 'microsatellite stable, pMMR']
    given_for:
    - [immunotherapy]
    - []
    facts: lynch|(?:hyper)?methylat\w+|hypermutat\w+|TMB|mutational burden|nuclear (?:expression|staining)|all four
    said: ['(?:MSI|MMR|mismatch[- ]repair|microsatellite(?: instability)?)', H|high|deficien\w+|unstable, stable|proficient|intact]
    positive_cues: [\bdMMR\b, \bloss of MLH1]
    negative_cues: [\bpMMR\b, \bMSS\b]
removal:
  facts: drivers?|targetable|actionable|wild[- ]?type|receptor[- ](?:positive|negative)
  cues: ['\b(?:biomarkers?|receptors?|molecular|HER-?2|ER|PD-?L1|EGFR|ALK|K?RAS|BRAF|MSI|MMR)\b[^.\n]{0,60}\b(?:unknown|withdrawn|invalid|missing|unavailable|not (?:yet )?(?:available|reported|provided|documented|known|tested))', '\b(?:no|missing|without|await\w*) (?:\w+ )?(?:biomarker|receptor|molecular) (?:results?|status|testing|data|profil\w+)']
