# Invented notes, by edit: each with its twin, or with the name of its skip.
twins:
  biomarker-flip/her2:
    Breast cancer, ER+/PR+/HER2-.: Breast cancer, ER+/PR+/HER2+.
    Breast carcinoma, ER, PR and HER2 negative.: Breast carcinoma, ER and PR negative, HER2 positive.
    Breast carcinoma, negative for ER, PR, and HER2.: Breast carcinoma, negative for ER and PR, and positive for HER2.
    'Breast carcinoma. c-erbB-2: negative (1+).': 'Breast carcinoma. c-erbB-2: positive (3+).'
    Breast carcinoma. HER2 amplified by FISH (HER2/CEP17 ratio 5.2, average HER2 copy number 14.1).: Breast carcinoma. HER2 not amplified by FISH (HER2/CEP17 ratio 1.1, average HER2 copy number 2.1).
    'Breast carcinoma. HER2 IHC: 2+ (equivocal). HER2 FISH: negative, ratio 1.2, 2.8 copies per cell.': 'Breast carcinoma. HER2 IHC: 2+ (equivocal). HER2 FISH: positive, ratio 4.6, 12.4 copies per cell.'
    Breast carcinoma, HER2 negative. Her mother had HER2 positive breast cancer treated with trastuzumab.: Breast carcinoma, HER2 positive. Her mother had HER2 positive breast cancer treated with trastuzumab.
    'Breast carcinoma. HER2: Negative (score 1+). Scoring: 0 or 1+ negative, 2+ equivocal, 3+ positive.': 'Breast carcinoma. HER2: Positive (score 3+). Scoring: 0 or 1+ negative, 2+ equivocal, 3+ positive.'
    Breast carcinoma with HER2 overexpression.: Breast carcinoma with no HER2 amplification.
    Breast carcinoma. HER2 is not overexpressed.: Breast carcinoma. HER2 is overexpressed.
    Gastric adenocarcinoma, HER2 3+. 2+ pitting edema.: Gastric adenocarcinoma, HER2 0. 2+ pitting edema.
    Breast carcinoma, HER2-low (IHC 1+).: Breast carcinoma, HER2-positive (IHC 3+).
    HER2 positive.: HER2 negative.
    Breast cancer. Her 2 sons are well. HER2 neg. No prior trastuzumab.: Breast cancer. Her 2 sons are well. HER2 pos. No prior trastuzumab.
    Mother of two with breast cancer, HER2 positive.: Mother of two with breast cancer, HER2 negative.
    She came with her husband to discuss her HER2-positive breast cancer. HER2 3+.: She came with her husband to discuss her HER2-negative breast cancer. HER2 0.
    Breast cancer, HER2 3+. She denies any pain from her HER2-positive tumor.: Breast cancer, HER2 0. She denies any pain from her HER2-negative tumor.
    Breast cancer, negative for ER, and no HER2 amplification.: Breast cancer, negative for ER, and positive for HER2 amplification.
    Breast carcinoma. HER2 (ERBB2) negative by FISH, ratio 1.1.: Breast carcinoma. HER2 (ERBB2) positive by FISH, ratio 4.6.
    Breast carcinoma. HER2 by IHC is 1+ (negative).: Breast carcinoma. HER2 by IHC is 3+ (positive).
    'Breast carcinoma. HER2 status: positive. FISH: amplified, HER2:CEP17 ratio of 3.8.': 'Breast carcinoma. HER2 status: negative. FISH: not amplified, HER2:CEP17 ratio of 1.1.'
    Breast carcinoma. HER2/neu IHC score 3+, strong complete membranous staining in 90% of cells.: Breast carcinoma. HER2/neu negative (IHC 0).
    'Breast cancer. HER2: 0. Nodes: negative.': 'Breast cancer. HER2: 3+. Nodes: negative.'
    Breast cancer, HER2 negative, margins negative, nodes negative.: Breast cancer, HER2 positive, margins negative, nodes negative.
    Breast cancer, HER2 negative, negative margins.: Breast cancer, HER2 positive, negative margins.
    Breast cancer, HER2 positive, high grade, no LVI.: Breast cancer, HER2 negative, high grade, no LVI.
    Breast cancer, HER2 positive, 0/3 nodes, Ki-67 30%.: Breast cancer, HER2 negative, 0/3 nodes, Ki-67 30%.
    'Breast cancer. Her2neu neg. ': 'Breast cancer. Her2neu pos. '
    Breast cancer. HER2 FISH ratio 1.3 (not amplified).: Breast cancer. HER2 FISH ratio 4.6 (amplified).
    Triple negative breast cancer (TNBC), untreated.: HR-negative/HER2-positive breast cancer (HR-negative/HER2-positive), untreated.
    HR+/HER2- breast cancer.: HR+/HER2+ breast cancer.
    HER2-positive breast cancer. She has not received trastuzumab.: HER2-negative breast cancer. She has not received trastuzumab.
    HER2-positive breast cancer, trastuzumab-naive.: HER2-negative breast cancer, trastuzumab-naive.
    'HER2 negative breast cancer. Mother: breast cancer, HER2 positive.': 'HER2 positive breast cancer. Mother: breast cancer, HER2 positive.'
    'Family history: none. Breast cancer, HER2 negative.': 'Family history: none. Breast cancer, HER2 positive.'
    ? 'Breast cancer.

      ER: positive

      PR: negative

      HER2: negative

      Margins: negative'
    : 'Breast cancer.

      ER: positive

      PR: negative

      HER2: positive

      Margins: negative'
    Breast cancer. HER2 negative. Negative for lymphovascular invasion.: Breast cancer. HER2 positive. Negative for lymphovascular invasion.
    Breast cancer. HER2 was positive on biopsy.: Breast cancer. HER2 was negative on biopsy.
  biomarker-flip/er:
    Breast cancer, ER+/PR+/HER2-.: Breast cancer, ER-/PR-/HER2-.
    ER/PR positive, HER2 negative invasive ductal carcinoma.: ER/PR negative, HER2 negative invasive ductal carcinoma.
    ER/PR negative, HER2 positive invasive ductal carcinoma.: ER positive, PR negative, HER2 positive invasive ductal carcinoma.
    Hormone receptor positive breast cancer. ER 90%, PR 70%, Allred 8/8.: Hormone receptor negative breast cancer. ER 0%, PR 0%, Allred 0/8.
    ? 'Breast cancer. Estrogen receptor: strongly positive in 95% of cells (Allred score 8). Takes metoprolol ER 50 mg. PR interval 160 ms.'
    : 'Breast cancer. Estrogen receptor: negative (0%, Allred score 0). Takes metoprolol ER 50 mg. PR interval 160 ms.'
    ER- and PR-positive breast cancer. ER visit last week for a fall.: ER- and PR-negative breast cancer. ER visit last week for a fall.
    Breast cancer, estrogen receptor-positive (Allred 7/8), progesterone receptor negative.: Breast cancer, estrogen receptor-negative (Allred 0/8), progesterone receptor negative.
    Breast cancer. ER 0%, PR 0%, HER2 3+.: Breast cancer. ER 90%, PR 0%, HER2 3+.
    'Breast cancer. ER: >95%, strong. PR: 60%, moderate.': 'Breast cancer. ER: negative (0%). PR: negative (0%).'
    Went to the ER, negative troponin. Breast cancer, ER negative.: Went to the ER, negative troponin. Breast cancer, ER positive.
    ER workup was negative. Breast cancer, ER positive.: ER workup was negative. Breast cancer, ER negative.
    ER+ breast cancer. Used estrogen therapy for years. HR 80.: ER- breast cancer. Used estrogen therapy for years. HR 80.
    Breast cancer, estrogen and progesterone receptor positive.: Breast cancer, estrogen and progesterone receptor negative.
    Breast cancer, ER positive (90%, Allred 8), PR positive (5+3=8).: Breast cancer, ER negative (0%, Allred 0), PR negative (0).
    Breast cancer, ER/PR+, HER2-.: Breast cancer, ER/PR-, HER2-.
    Breast cancer. ER (+), PR (+), HER2 (-).: Breast cancer. ER (-), PR (-), HER2 (-).
  biomarker-flip/pdl1:
    Metastatic NSCLC. PD-L1 <1%.: Metastatic NSCLC. PD-L1 80%.
    Metastatic NSCLC, PD-L1 high (TPS 90%).: Metastatic NSCLC, PD-L1 negative (TPS 0%).
    Metastatic NSCLC, PDL1 expression is 60%. EGFR/ALK negative.: Metastatic NSCLC, PDL1 negative. EGFR/ALK negative.
    Metastatic NSCLC. PD-L1 negative.: Metastatic NSCLC. PD-L1 positive.
    Metastatic NSCLC with high PD-L1 expression (TPS ≥50%).: Metastatic NSCLC with no PD-L1 expression.
    'Metastatic NSCLC. PD-L1 (22C3): TPS 0% (negative).': 'Metastatic NSCLC. PD-L1 (22C3): TPS 80% (positive).'
    Metastatic NSCLC. PD-L1 tumor proportion score (TPS) of 70%.: Metastatic NSCLC. PD-L1 tumor proportion score (TPS) of 0%.
    'Metastatic NSCLC. PD-L1 TPS: 1-49%.': 'Metastatic NSCLC. PD-L1 TPS: 80%.'
    Metastatic NSCLC, PD-L1 80%, no driver mutations.: Metastatic NSCLC, PD-L1 0%, no driver mutations.
    Metastatic gastric cancer, PD-L1 CPS ≥10.: Metastatic gastric cancer, PD-L1 CPS 0.
    'Metastatic NSCLC. PD-L1 expression: TPS 80%.': Metastatic NSCLC. PD-L1 negative.
  biomarker-flip/egfr:
    Lung adenocarcinoma with an EGFR exon 19 deletion. eGFR 88.: Lung adenocarcinoma with no EGFR mutation. eGFR 88.
    Lung adenocarcinoma harboring EGFR L858R.: Lung adenocarcinoma harboring no EGFR mutation.
    Lung adenocarcinoma, EGFR exon 21 L858R mutation.: Lung adenocarcinoma, EGFR wild-type.
    Lung adenocarcinoma. No EGFR, ALK or ROS1 alterations were detected.: Lung adenocarcinoma. EGFR exon 19 deletion was detected and no ALK or ROS1 alterations were detected.
    Lung adenocarcinoma, negative for EGFR, ALK and ROS1.: Lung adenocarcinoma, negative for ALK and ROS1, and positive for EGFR exon 19 deletion.
    Lung adenocarcinoma, EGFR/ALK wild-type.: Lung adenocarcinoma, EGFR positive (exon 19 deletion), ALK wild-type.
    Lung adenocarcinoma, EGFR mutation positive (exon 19 del).: Lung adenocarcinoma, EGFR wild-type.
    Lung adenocarcinoma; NGS found an exon 19 deletion in EGFR.: Lung adenocarcinoma; NGS found no EGFR mutation.
    Metastatic lung adenocarcinoma, EGFR wild type, eGFR 45.: Metastatic lung adenocarcinoma, EGFR positive (exon 19 deletion), eGFR 45.
    EGFR-mutated (L858R) lung adenocarcinoma.: EGFR wild-type lung adenocarcinoma.
    'Lung adenocarcinoma, EGFR: exon 19 deletion (p.E746_A750del).': 'Lung adenocarcinoma, EGFR: wild-type.'
    Lung adenocarcinoma, EGFR exon 20 insertion.: Lung adenocarcinoma, EGFR wild-type.
    'Lung adenocarcinoma. EGFR mutation analysis: no mutation detected.': 'Lung adenocarcinoma. EGFR mutation analysis: positive (exon 19 deletion).'
    Lung adenocarcinoma, EGFR+. Never smoker.: Lung adenocarcinoma, EGFR wild-type. Never smoker.
    Lung adenocarcinoma, positive for an EGFR L858R mutation.: Lung adenocarcinoma, negative for EGFR mutation.
  biomarker-flip/alk:
    Lung adenocarcinoma, ALK-rearranged. Alk phos 90. ALK PHOS normal.: Lung adenocarcinoma, ALK-negative. Alk phos 90. ALK PHOS normal.
    Lung adenocarcinoma with EML4-ALK fusion.: Lung adenocarcinoma with no ALK alteration.
    Lung adenocarcinoma, EGFR negative, ALK negative by FISH.: Lung adenocarcinoma, EGFR negative, ALK positive by FISH.
    'Lung adenocarcinoma. ALK FISH: positive for rearrangement.': 'Lung adenocarcinoma. ALK FISH: negative for rearrangement.'
    Lung adenocarcinoma. No ALK rearrangement.: Lung adenocarcinoma. ALK rearrangement.
  biomarker-flip/ras:
    Metastatic colon cancer, KRAS/NRAS/BRAF wild-type. On RAS blockade.: Metastatic colon cancer, KRAS G12C mutant, NRAS/BRAF wild-type. On RAS blockade.
    Metastatic colon cancer, KRAS G12D.: Metastatic colon cancer, KRAS wild-type.
    Metastatic colon cancer, KRAS-mutated (p.G13D), NRAS wild-type.: Metastatic colon cancer, KRAS wild-type, NRAS wild-type.
    Metastatic colon cancer, RAS and BRAF wild type.: Metastatic colon cancer, RAS mutant, BRAF wild type.
    Metastatic rectal cancer. K-ras mutation in codon 12.: Metastatic rectal cancer. K-ras wild-type.
    Metastatic colorectal cancer, KRAS and NRAS wild-type.: Metastatic colorectal cancer, KRAS G12C mutant, NRAS wild-type.
    Metastatic colorectal cancer, KRAS exon 2 mutation (G12V), BRAF WT.: Metastatic colorectal cancer, KRAS wild-type, BRAF WT.
  biomarker-flip/braf:
    Metastatic melanoma, BRAF V600E positive.: Metastatic melanoma, BRAF wild-type.
    Metastatic melanoma. No BRAF mutation.: Metastatic melanoma. BRAF V600E mutation.
    Metastatic melanoma, BRAF V600E not detected.: Metastatic melanoma, BRAF V600E mutant.
    Metastatic colon cancer, BRAF V600E-mutant, MSS.: Metastatic colon cancer, BRAF wild-type, MSS.
  biomarker-flip/msi:
    Colon cancer. MLH1, MSH2, MSH6 and PMS2 are intact. MSS.: Colon cancer. MLH1 and PMS2 are lost, MSH2 and MSH6 are intact. MSI-high.
    Colon cancer. Intact expression of MLH1, MSH2, MSH6, and PMS2.: Colon cancer. Intact expression of MSH2 and MSH6, and loss of MLH1 and PMS2.
    Colon cancer. MMR proteins intact (MLH1, MSH2, MSH6, PMS2).: Colon cancer. MMR deficient.
    Colon cancer, MSI-H/dMMR with loss of MLH1 and PMS2 expression; MSH2 and MSH6 retained.: Colon cancer, MSS/pMMR with intact MLH1 and PMS2 expression; MSH2 and MSH6 retained.
    'Colon cancer. MLH1: lost. PMS2: lost. MSH2: retained. MSH6: retained.': 'Colon cancer. MLH1: retained. PMS2: retained. MSH2: retained. MSH6: retained.'
    Colon cancer with high microsatellite instability.: Colon cancer with microsatellite stability.
    Colon cancer. No evidence of microsatellite instability.: Colon cancer. MSI-high.
    'Colon cancer. MSI status: MSS. MMR vaccine given.': 'Colon cancer. MSI status: MSI-high. MMR vaccine given.'
    Colon cancer. No loss of MLH1, MSH2, MSH6 or PMS2.: Colon cancer. Loss of MLH1 and PMS2 and no loss of MSH2 or MSH6.
    Colon cancer, microsatellite instability-high (MSI-H).: Colon cancer, microsatellite stable (MSS).
    'Colon cancer. Mismatch repair proteins: MLH1, MSH2, MSH6, PMS2 all retained.': 'Colon cancer. Mismatch repair proteins: MLH1 and PMS2 lost, MSH2 and MSH6 retained.'
    Colon cancer, MMR-deficient (loss of MLH1/PMS2).: Colon cancer, MMR-proficient (intact MLH1/PMS2).
    Endometrial cancer, MMR proficient.: Endometrial cancer, MMR deficient.
    Colon cancer, MSI-low.: Colon cancer, MSI-high.
  biomarker-removal:
    She has an ER-positive, HER2-negative invasive carcinoma of the breast.: She has an invasive carcinoma of the breast.
    'Breast biopsy: ER positive (95%), HER2 negative.': Breast biopsy.
    Invasive ductal carcinoma (ER+/PR+/HER2-) of the left breast.: Invasive ductal carcinoma of the left breast.
    Invasive ductal carcinoma, ER positive, PR positive and HER2 negative, measuring 2 cm.: Invasive ductal carcinoma, measuring 2 cm.
    Biopsy showed lung adenocarcinoma with an EGFR L858R mutation and PD-L1 TPS 10%. ECOG 1.: Biopsy showed lung adenocarcinoma. ECOG 1.
    Untreated triple-negative breast cancer. ER negative, PR negative, HER2 negative.: Untreated breast cancer.
    The breast tumor is HER2 positive and measures 3 cm.: The breast tumor measures 3 cm.
    'Colon cancer. Molecular: KRAS G12D, MSS. CEA 12.': Colon cancer. CEA 12.
    Lung adenocarcinoma. NGS showed an EGFR exon 19 deletion; brain MRI is clear.: Lung adenocarcinoma. Brain MRI is clear.
    Breast cancer. ER and PR pending. HER2 3+.: Breast cancer. ER and PR pending.
    ? 'Breast carcinoma. HER-2/neu: Positive (IHC 3+).

      Assessment: HER2+ breast cancer, untreated.'
    : 'Breast carcinoma.

      Assessment: breast cancer, untreated.'
    Metastatic colon cancer, KRAS wild-type, with liver lesions.: Metastatic colon cancer, with liver lesions.
    Metastatic colon adenocarcinoma, KRAS G12D mutant, BRAF wild-type, microsatellite stable, with liver metastases.: Metastatic colon adenocarcinoma, with liver metastases.
    62F with ER+/HER2- breast cancer.: 62F with breast cancer.
    ? 'Breast cancer.

      - ER: positive

      - PR: negative

      - HER2: negative

      - Margins: negative'
    : 'Breast cancer.

      - Margins: negative'
    Lung adenocarcinoma that is EGFR-mutant. Fit.: Lung adenocarcinoma. Fit.
    Lung adenocarcinoma (EGFR L858R, stage IV).: Lung adenocarcinoma (stage IV).
    Lung adenocarcinoma (stage IV, EGFR L858R).: Lung adenocarcinoma (stage IV).
    Her cancer is HER2 positive.: Not available.
skips:
  biomarker-flip/er:
    ER positive breast cancer, on letrozole since 2020.: TREATED
    Lung adenocarcinoma, ER negative.: SAME_CARE
    Breast cancer, ER positive. Oncotype recurrence score 11.: OUT_OF_REACH
    'Breast cancer. ER+. Table: Estrogen receptor. 90. 3. Positive.': OUT_OF_REACH
  biomarker-flip/her2:
    Breast carcinoma. HER2 IHC 2+, FISH pending.: UNSETTLED
    Breast carcinoma. HER2 equivocal (2+).: UNSETTLED
    Her sister had HER2-positive breast cancer. New breast mass.: NO_RESULT
    Breast cancer. HER2 positive on the core. HER2 negative on the excision.: UNSETTLED
    Breast cancer, HER2 negative. The FISH study gave a ratio near one.: OUT_OF_REACH
    Stage II colon cancer, HER2 negative.: SAME_CARE
    Breast cancer, HER-2 negative with 30% DCIS.: OUT_OF_REACH
    Breast cancer. The tumor does not overexpress HER2.: NO_RESULT
  biomarker-flip/pdl1:
    Metastatic NSCLC. PD-L1 positive (TPS 5%).: UNSETTLED
    Metastatic lung adenocarcinoma, EGFR L858R, PD-L1 TPS 70%.: SAME_CARE
  biomarker-flip/egfr:
    Lung adenocarcinoma. EGFR 58 mL/min.: NO_RESULT
    Lung adenocarcinoma. Will test for EGFR mutations.: NO_RESULT
    Lung adenocarcinoma, KRAS G12C, EGFR negative.: EXCLUDED
    Stage IA lung adenocarcinoma, EGFR L858R.: SAME_CARE
    Lung adenocarcinoma, EGFR negative. No mutations were seen in the exons studied.: OUT_OF_REACH
  biomarker-flip/ras:
    Metastatic colon cancer, KRAS wild-type, on cetuximab.: TREATED
    Metastatic cancer of the ascending colon, KRAS wild-type.: SAME_CARE
    Metastatic lung adenocarcinoma, KRAS G12D.: SAME_CARE
  biomarker-flip/msi:
    Colon cancer, MSI-high, in Lynch syndrome.: OUT_OF_REACH
  biomarker-removal:
    Lung adenocarcinoma, EGFR L858R, on osimertinib.: TREATED
    Lung adenocarcinoma. Because it is ALK positive we will meet again.: OUT_OF_REACH
    Metastatic lung adenocarcinoma, PD-L1 TPS 80%, no driver mutations.: OUT_OF_REACH
  biomarker-flip/alk:
    Lung adenocarcinoma. ALK 120, AST 30.: NO_RESULT
