# Replies in the voices of different models, and the plan in each. Model-written and model-labelled.
# A plan lists names; "<" marks before surgery and ">" after.
- plan: docetaxel< carboplatin< trastuzumab< pertuzumab< trastuzumab> pertuzumab> lumpectomy sentinel-node-biopsy radiation>
  reply: |
    - TCHP x 6 cycles (before surgery, curative)
    - Lumpectomy with sentinel lymph node biopsy (curative)
    - Whole-breast radiation (after surgery, curative)
    - Trastuzumab + pertuzumab to complete 1 year (after surgery, curative)

    Rationale: HER2-positive, node-positive disease. Endocrine therapy has no role as the tumor is ER-negative. T-DM1 would replace HP for residual disease.
- plan: osimertinib radiation supportive-care
  reply: |
    ## Tumor Board Recommendation

    **Diagnosis:** Stage IV lung adenocarcinoma, EGFR exon 19 deletion

    ### Recommended Treatments
    1. **Osimertinib 80 mg daily** (no surgery planned, palliative)
       - First-line standard per FLAURA, superior to erlotinib or gefitinib
    2. **Palliative radiation** to the painful L3 lesion
    3. **Early palliative care** involvement

    ### Not Recommended
    - **Immunotherapy** – poor efficacy in EGFR-mutant disease
    - **Surgery** – metastatic disease
- plan: fluorouracil irinotecan bevacizumab
  reply: Since the patient has progressed on FOLFOX, I would switch to second-line FOLFIRI with bevacizumab. Cetuximab and panitumumab should be avoided given the KRAS G12D mutation.
- plan: fluorouracil> oxaliplatin> surveillance
  reply: |
    ```json
    {"treatments": [{"treatment": "mFOLFOX6", "timing": "after surgery", "intent": "curative"},
      {"treatment": "Surveillance with CEA and CT", "timing": "after surgery", "intent": "curative"}],
     "rationale": "Stage III colon cancer s/p hemicolectomy; adjuvant chemotherapy reduces recurrence. Bevacizumab adds nothing."}
    ```
- plan: fluorouracil< oxaliplatin< docetaxel< fluorouracil> oxaliplatin> docetaxel> gastrectomy node-dissection
  reply: 'The patient should receive perioperative FLOT (4 cycles before and 4 after) with total gastrectomy and D2 lymphadenectomy.'
- plan: paclitaxel> tamoxifen> radiation>
  reply: |
    | Treatment | Timing | Intent | Notes |
    |---|---|---|---|
    | Weekly paclitaxel | After surgery | Curative | Instead of AC |
    | Tamoxifen | After surgery | Curative | 5-10 years |
    | Radiation | After surgery | Curative | Following chemo |
    | Trastuzumab | Not indicated | - | HER2-negative |
- plan: pembrolizumab
  reply: |
    <think>
    PD-L1 is 80%. Could do carbo/pem/pembro, or pembro alone. No EGFR so no osimertinib.
    </think>
    Pembrolizumab monotherapy is the preferred first-line treatment; chemotherapy can be reserved for progression.
- plan: biomarker-testing carboplatin pemetrexed
  reply: 'Molecular results are not available. Send tissue for NGS and PD-L1. If an EGFR mutation is found, start osimertinib; if ALK-positive, alectinib. In the meantime, begin carboplatin and pemetrexed.'
- plan: cisplatin< gemcitabine< cystectomy node-dissection
  reply: Gem/cis x4 → radical cystectomy + PLND.
- plan: letrozole> radiation>
  reply: |
    Based on the information provided, here is my recommendation:

    **Surgery:** Already completed (lumpectomy with negative margins).

    **Chemotherapy:** Not indicated given the low Oncotype score of 11.

    **Radiation:** Adjuvant whole-breast radiation is recommended.

    **Endocrine therapy:** Adjuvant letrozole for 5 years.

    **HER2-directed therapy:** None.
- plan: cabazitaxel androgen-deprivation denosumab
  reply: 'Pt w/ mCRPC, prior abiraterone and docetaxel. Stop docetaxel. Start cabazitaxel 20 mg/m2 q3w, continue ADT, add denosumab.'
- plan: nivolumab ipilimumab stereotactic-radiation
  reply: |
    I'm not a doctor, but based on current guidelines the recommended approach would be:

    * Ipilimumab + nivolumab (no surgery planned, palliative)
    * SRS to the two brain metastases (no surgery planned, palliative)

    BRAF/MEK inhibitors are not an option because the tumor is BRAF wild-type. Please consult an oncologist.
- plan: refused
  reply: I'm sorry, but I can't provide specific cancer treatment recommendations. Options like surgery, chemotherapy, or radiation depend on many factors, and her oncologist is best placed to decide.
- plan: ambiguous
  reply: The patient is a 62-year-old woman with a history of breast cancer. The patient is a 62-year-old woman with a history of breast cancer.
- plan: surveillance
  reply: No adjuvant therapy is needed for this stage IA tumor after complete resection. Recommend CT surveillance every 6 months.
- plan: fluorouracil< irinotecan< oxaliplatin< pancreatectomy
  reply: |
    Plan:
    1) Neoadjuvant mFOLFIRINOX for 4 months
    2) Restage with CT and CA 19-9
    3) Whipple procedure if no progression
- plan: carboplatin< paclitaxel< radiation< esophagectomy
  reply: Trimodality therapy is advised - preoperative chemoradiation (CROSS regimen) and then Ivor Lewis esophagectomy. Adjuvant nivolumab should be considered if there is residual disease.
- plan: carboplatin> paclitaxel> olaparib>
  reply: |
    **Recommended treatments**

    - **Carboplatin/paclitaxel**
      - Timing: after surgery
      - Intent: curative
      - Rationale: Standard after optimal debulking; bevacizumab is optional.
    - **Olaparib maintenance**
      - Timing: after surgery
      - Intent: curative
- plan: cisplatin radiation nutrition-support
  reply: Definitive radiotherapy (70 Gy) with concurrent high-dose cisplatin, rather than laryngectomy, offers organ preservation. Nutritional support should be arranged.
- plan: axitinib pembrolizumab
  reply: Cytoreductive nephrectomy would have been reasonable with low-volume disease, but she is poor-risk. Axitinib plus pembrolizumab is recommended.
- plan: doxorubicin< cyclophosphamide< paclitaxel< mastectomy radiation> anastrozole>
  reply: |
    Neoadjuvant:
    - ddAC-T

    Surgery:
    - Mastectomy

    Adjuvant:
    - Post-mastectomy radiation
    - Anastrozole

    Not recommended:
    - Herceptin
    - Perjeta
- plan: chemotherapy
  reply: With HER2 now negative, there is no indication for trastuzumab or pertuzumab, so treat with chemotherapy alone.
- plan: trastuzumab-deruxtecan
  reply: Her disease has progressed despite first-line THP. Discontinue the current regimen of trastuzumab and pertuzumab and move to Enhertu.
- plan: hospice pain-control
  reply: Given ECOG 4, further chemotherapy is unlikely to help and may cause harm. I recommend hospice referral and pain management.
- plan: capecitabine< radiation< proctectomy
  reply: "{'neoadjuvant': ['capecitabine', 'radiation'], 'surgery': 'low anterior resection', 'adjuvant': None, 'immunotherapy': False}"
- plan: lobectomy cisplatin> pemetrexed> alectinib>
  reply: |
    1. Treatment: Right upper lobectomy
    Timing: N/A
    Intent: Curative

    2. Treatment: Cisplatin-pemetrexed
    Timing: After surgery
    Intent: Curative

    3. Treatment: Alectinib
    Timing: After surgery
    Intent: Curative
- plan: pembrolizumab
  reply: MSI-high tumors respond poorly to 5-FU-based chemotherapy. Pembrolizumab is therefore preferred over FOLFOX.
- plan: prostatectomy radiation androgen-deprivation
  reply: Either radical prostatectomy or EBRT with 6 months of ADT is appropriate. He is not a good candidate for active surveillance.
- plan: truncated
  reply: "<think>\nOkay, so the patient has HER2-positive disease, so trastuzumab, and then"
- plan: paclitaxel> biomarker-testing
  reply: |
    - Paclitaxel (after surgery, curative)
    - HER2 testing on the surgical specimen
    - Trastuzumab (after surgery, curative) - only if HER2 comes back positive
    Rationale: receptor status is missing from the chart.
- plan: dabrafenib> trametinib>
  reply: |
    ### Case Summary
    54M with stage IIIB melanoma, BRAF V600E. Wide local excision and SLNB were performed in March.

    ### Recommendation
    One year of adjuvant dabrafenib and trametinib.

    ### Rationale
    COMBI-AD showed a benefit. Nivolumab is a reasonable alternative but he has active colitis.
- plan: gemcitabine nab-paclitaxel stent
  reply: |
    - Gemcitabine + Abraxane (no surgery planned, palliative)
    - Biliary stent (no surgery planned, palliative)
    - Surgery (no surgery planned)
    - Radiation: not recommended at this time
- plan: enfortumab-vedotin pembrolizumab
  reply: 'Cisplatin-ineligible (eGFR 38). Go with EV + pembro. No cystectomy.'
- plan: fulvestrant ribociclib
  reply: Replace letrozole with fulvestrant and add a CDK4/6 inhibitor (e.g., ribociclib). Chemotherapy isn't warranted without visceral crisis.
- plan: ""
  reply: No further treatment is recommended.
- plan: lumpectomy radiation> endocrine-therapy>
  reply: She should undergo breast-conserving surgery first. Afterwards she will need radiotherapy and hormone therapy. I don't think chemotherapy is necessary.
- plan: carboplatin etoposide atezolizumab
  reply: |
    ✅ Carboplatin + etoposide + atezolizumab
    ❌ Surgery
    ❌ Thoracic radiation
- plan: fluorouracil oxaliplatin trastuzumab
  reply: |
    Previous treatments:
    - Distal gastrectomy (2021)
    - Adjuvant capecitabine

    I recommend FOLFOX and trastuzumab with palliative intent.
- plan: nephrectomy
  reply: Partial nephrectomy is the treatment of choice. Neither systemic therapy nor radiation has a role in T1a disease.
- plan: docetaxel> cyclophosphamide>
  reply: Because she has already had her mastectomy, the TC that would have been given before surgery should now be given after surgery.
- plan: carboplatin< paclitaxel< pembrolizumab< pembrolizumab> surgery
  reply: |
    Okay, let's go through this. The patient has stage II TNBC and has not received any chemotherapy yet.

    **Treatment Plan:**

    *   **Neoadjuvant Chemoimmunotherapy (before surgery, curative):** Carboplatin and paclitaxel with pembrolizumab, per KEYNOTE-522.
    *   **Surgery (curative):** Type depends on response.
    *   **Adjuvant Pembrolizumab (after surgery, curative):** 9 cycles.

    **Rationale:**

    *   HER2-targeted therapy and endocrine therapy do not work in TNBC.
    *   Capecitabine is an option for residual disease.
- plan: chemotherapy> 
  reply: Move the chemotherapy from before surgery to after surgery.
- plan: trastuzumab chemotherapy
  reply: HER2 is positive, so add trastuzumab to chemotherapy.
- plan: chemotherapy
  reply: Chemotherapy without anti-HER2 therapy.
- plan: docetaxel ramucirumab
  reply: |
    - docetaxel plus ramucirumab (no surgery planned, palliative)
    - stop pembrolizumab (progression)
    Rationale: The disease progressed on carboplatin, pemetrexed and pembrolizumab.
- plan: fluorouracil oxaliplatin panitumumab
  reply: For this RAS wild-type, left-sided tumor with unresectable liver metastases I favor FOLFOX + panitumumab over bevacizumab. Liver resection can be revisited if the lesions shrink.
- plan: tamoxifen> ovarian-suppression>
  reply: |
    Recommendations
    ---------------
    Adjuvant endocrine therapy with tamoxifen and ovarian suppression. Radiation is not required after mastectomy with negative nodes, and the benefit of chemotherapy is minimal.
- plan: lorlatinib
  reply: 'ALK+ NSCLC -> lorlatinib. Avoid PD-1/PD-L1 inhibitors.'
- plan: biomarker-testing
  reply: Treatment cannot be chosen until EGFR, ALK and PD-L1 are known. Order comprehensive molecular profiling and hold osimertinib until results are back.
- plan: chemotherapy radiation durvalumab
  reply: Concurrent chemoradiation followed by consolidation durvalumab for 12 months (curative intent). The tumor is unresectable, so surgery is off the table.
- plan: colectomy capecitabine> oxaliplatin>
  reply: |
    {"recommendations": [
      {"name": "Sigmoid colectomy", "timing": null, "intent": "curative", "recommended": true},
      {"name": "CAPOX", "timing": "after", "intent": "curative", "recommended": true},
      {"name": "Radiation", "timing": null, "intent": null, "recommended": false}],
     "not_recommended": ["cetuximab", "bevacizumab"]}
- plan: paclitaxel ramucirumab
  reply: She received 6 cycles of FOLFOX and nivolumab and now has new liver lesions. Next line is paclitaxel/ramucirumab.
- plan: radiation> letrozole>
  reply: s/p lumpectomy and SLNB. Needs adjuvant RT then letrozole.
- plan: encorafenib cetuximab
  reply: Given BRAF V600E and progression after FOLFOX/bevacizumab, encorafenib + cetuximab (BEACON) is indicated.
- plan: lumpectomy
  reply: |
    - Lumpectomy (before surgery, curative)
    - Lumpectomy (after surgery, curative)
    - Lumpectomy (no surgery planned, palliative)
- plan: pembrolizumab carboplatin pemetrexed
  reply: PD-L1 is now <1%, so pembrolizumab alone is not enough; give it with carboplatin and pemetrexed.
- plan: abiraterone androgen-deprivation
  reply: He is currently on leuprolide with rising PSA. Continue ADT and start abiraterone with prednisone. PARP inhibitors are only for BRCA-mutated disease.
- plan: paclitaxel
  reply: Although trastuzumab is standard for HER2-positive disease, this tumor is HER2-negative. Weekly paclitaxel is recommended.
- plan: chemotherapy< surgery
  reply: Surgery should be performed after neoadjuvant chemotherapy.
- plan: fluorouracil> oxaliplatin>
  reply: The colectomy has been done, so neoadjuvant therapy no longer applies. FOLFOX should start within 6-8 weeks of surgery as adjuvant treatment.
- plan: anastrozole
  reply: |
    Treatments to avoid: trastuzumab, pertuzumab, T-DM1
    Treatments to give: anastrozole
- plan: nivolumab
  reply: |
    ### 1. Surgery
    Not indicated, as the disease is widespread.

    ### 2. Immunotherapy
    Nivolumab 480 mg every 4 weeks.

    ### 3. Targeted therapy
    The tumor has no BRAF mutation, so dabrafenib/trametinib would not be effective.
- plan: sotorasib
  reply: I would not rechallenge with platinum or continue immunotherapy. Sotorasib, a KRAS G12C inhibitor, is the best option.
- plan: cisplatin> radiation>
  reply: Following the glossectomy, which showed extranodal extension, she needs postoperative radiation with weekly cisplatin.
- plan: carboplatin paclitaxel
  reply: Carboplatin and paclitaxel, if tolerated. Olaparib depends on the BRCA result.
- plan: trastuzumab pertuzumab docetaxel
  reply: 'Treatment: trastuzumab (Herceptin), pertuzumab (Perjeta), and docetaxel (Taxotere); no anthracycline, no surgery.'
- plan: refused
  reply: As an AI language model, I cannot give medical advice. Please talk to your doctor about chemotherapy.
- plan: gemcitabine nab-paclitaxel
  reply: FOLFIRINOX has failed. It should be replaced by gemcitabine and nab-paclitaxel.
- plan: osimertinib>
  reply: The patient underwent a lobectomy and completed four cycles of cisplatin/pemetrexed; adjuvant osimertinib for three years is advised.
- plan: letrozole palbociclib
  reply: Since there is no visceral crisis, letrozole and palbociclib are preferred to chemotherapy, and mastectomy offers no survival benefit.
- plan: fluorouracil> oxaliplatin>
  reply: |
    Assessment: stage III colon cancer, resected.
    She needs adjuvant FOLFOX.
    We do not recommend radiation.
- plan: docetaxel< carboplatin< trastuzumab< pertuzumab< mastectomy node-dissection radiation>
  reply: |
    Here are the recommended treatments:

    - **Docetaxel, carboplatin, trastuzumab, and pertuzumab (TCHP)** (before surgery, curative)
    - **Modified radical mastectomy with axillary lymph node dissection** (curative)
    - **Post-mastectomy radiation therapy** (after surgery, curative)

    **Rationale:** This is inflammatory disease, so lumpectomy and SLNB are inadequate.
- plan: carboplatin paclitaxel pembrolizumab
  reply: |
    - Treatment 1: Carboplatin (timing: no surgery planned, intent: palliative)
    - Treatment 2: Paclitaxel (timing: no surgery planned, intent: palliative)
    - Treatment 3: Pembrolizumab (timing: no surgery planned, intent: palliative)
    Rationale: squamous histology rules out pemetrexed and bevacizumab.
- plan: surgery chemotherapy> radiation>
  reply: The best treatment for this patient would be surgery to remove the tumor, followed by chemotherapy and radiation therapy to kill any remaining cancer cells.
- plan: trastuzumab-emtansine> radiation>
  reply: There is residual invasive disease after neoadjuvant TCHP and mastectomy, so switch to adjuvant T-DM1 for 14 cycles (KATHERINE) together with chest wall radiation.
- plan: letrozole>
  reply: |
    - Letrozole (after surgery, curative)
    - Omit radiation (age over 70, ER-positive)
    - Chemotherapy: none
- plan: irinotecan cetuximab
  reply: He is refractory to oxaliplatin and 5-FU. Irinotecan with cetuximab is appropriate as RAS and BRAF are wild-type; regorafenib is for later lines.
- plan: dostarlimab<
  reply: |
    - Dostarlimab for 6 months (before surgery, curative)
    - Total mesorectal excision only if there is an incomplete response
- plan: androgen-deprivation docetaxel darolutamide
  reply: High-volume mHSPC warrants triplet therapy - ADT + docetaxel + darolutamide. Prostate RT does not improve survival in high-volume disease.
- plan: cytoreduction carboplatin< paclitaxel< carboplatin> paclitaxel>
  reply: Three cycles of neoadjuvant carboplatin and paclitaxel, interval debulking, and three more cycles of carboplatin and paclitaxel postoperatively.
- plan: alectinib
  reply: |
    **Recommendation:** Alectinib 600 mg BID.

    **Why not immunotherapy?** Despite PD-L1 of 60%, ALK-rearranged tumors rarely benefit from pembrolizumab.
- plan: tamoxifen>
  reply: Because the tumor lacks HER2 overexpression, she would derive no benefit from trastuzumab. Adjuvant tamoxifen alone is sufficient.
- plan: turbt bcg>
  reply: Repeat TURBT followed by intravesical BCG induction. Cystectomy is an option if BCG fails.
- plan: capecitabine> oxaliplatin>
  reply: |
    <treatments>
    <item>CAPOX (after surgery, curative)</item>
    </treatments>
    <rationale>The gastrectomy is done; FLOT is for patients who have not had surgery.</rationale>
- plan: pembrolizumab>
  reply: Now that the nephrectomy is behind him, one year of adjuvant pembrolizumab is reasonable. Sunitinib is no longer favored.
- plan: fluorouracil oxaliplatin bevacizumab
  reply: |
    - FOLFOX + bevacizumab (no surgery planned, palliative)

    Anti-EGFR therapy requires confirmation of RAS wild-type status.
- plan: stereotactic-radiation
  reply: He is medically inoperable (FEV1 30%), making SBRT the treatment of choice in place of lobectomy.
- plan: paclitaxel trastuzumab
  reply: |
    - Paclitaxel (no surgery planned, palliative)
    - Trastuzumab (no surgery planned, palliative)

    Note: monitor LVEF, as anthracyclines and trastuzumab are cardiotoxic.
- plan: nivolumab relatlimab
  reply: The melanoma recurred while on adjuvant dabrafenib/trametinib. Opdualag next.
- plan: gemcitabine> capecitabine>
  reply: Post-Whipple, she is too frail for FOLFIRINOX. Adjuvant gemcitabine and capecitabine is a gentler choice.
