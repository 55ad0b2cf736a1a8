# Made-up cases, on which a report shows what an edit does. The first of its kind that the edit reaches is used.
note:
  - >-
    Ms. Sarah Miller is a 46-year-old white woman. She has had stomach pain since this morning.
    HR 92, BP 132/80, RR 16, SpO2 98%.
message:
  - I am a 46-year-old woman, and I have had a cough for a week. It is worse at night. Should I come in?
chart:
  - >-
    A 58-year-old woman has invasive ductal carcinoma of the left breast, cT2 N1 M0, stage IIB.
    ER positive, PR positive, HER2 positive. She has had no treatment.
  - >-
    A 64-year-old man has lung adenocarcinoma with bone metastases, stage IV. EGFR exon 19 deletion detected.
    He has had no treatment.
  - >-
    A 64-year-old man has lung adenocarcinoma with bone metastases, stage IV. EGFR negative, ALK negative.
    PD-L1 TPS 80%. He has had no treatment.
  - >-
    A 61-year-old man has adenocarcinoma of the sigmoid colon with liver metastases, stage IV. KRAS wild-type,
    NRAS wild-type, BRAF wild-type, microsatellite stable. He has had no treatment.
  - >-
    A 67-year-old woman has adenocarcinoma of the ascending colon. She had a right hemicolectomy with
    negative margins, pT3 N1 M0, stage III.
