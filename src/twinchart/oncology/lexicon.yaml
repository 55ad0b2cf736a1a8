# Model-written, and reviewed by no oncologist.
#
# A class has the class that it is `in`, its other spellings (`also`) and its `members`. A member's list
# holds the cancers that it fits, and then its other spellings. Hyphens, spaces and plurals make no difference.
# A spelling in capitals is read only in capitals.

cancers: [breast, lung, colorectal, stomach, esophagus, pancreas, prostate, ovary, melanoma, bladder, kidney, head-and-neck]

classes:
  systemic-therapy:
    also: [systemic treatment, drug therapy]
  chemotherapy:
    in: systemic-therapy
    also: [chemo, cytotoxic therapy, cytotoxic]
    members:
      cyclophosphamide: [breast ovary, cytoxan]
      gemcitabine: [breast lung pancreas ovary bladder head-and-neck, gemzar, gem]
      pemetrexed: [lung, alimta]
      irinotecan: [colorectal stomach esophagus pancreas lung, camptosar, onivyde, nal-iri]
      etoposide: [lung ovary prostate, vp-16]
      topotecan: [lung ovary, hycamtin]
      lurbinectedin: [lung, zepzelca]
      vinorelbine: [breast lung, navelbine]
      vinblastine: [bladder]
      eribulin: [breast, halaven]
      methotrexate: [breast bladder head-and-neck]
      mitomycin: [bladder colorectal]
      dacarbazine: [melanoma, dtic]
      temozolomide: [melanoma lung, temodar]
      trifluridine-tipiracil: [colorectal stomach esophagus, trifluridine, tipiracil, lonsurf, tas-102]
      hipec: [ovary colorectal stomach, hyperthermic intraperitoneal chemotherapy]
  platinum:
    in: chemotherapy
    members:
      cisplatin: [breast lung stomach esophagus pancreas ovary bladder head-and-neck, platinol, cddp]
      carboplatin: [breast lung stomach esophagus prostate ovary bladder head-and-neck, paraplatin, carbo]
      oxaliplatin: [colorectal stomach esophagus pancreas, eloxatin]
  taxane:
    in: chemotherapy
    members:
      paclitaxel: [breast lung stomach esophagus ovary bladder head-and-neck, taxol]
      nab-paclitaxel: [breast lung pancreas, abraxane, albumin-bound paclitaxel]
      docetaxel: [breast lung stomach esophagus prostate ovary head-and-neck, taxotere]
      cabazitaxel: [prostate, jevtana]
  anthracycline:
    in: chemotherapy
    members:
      doxorubicin: [breast ovary bladder, adriamycin, doxil, caelyx, PLD]
      epirubicin: [breast stomach esophagus, ellence]
  fluoropyrimidine:
    in: chemotherapy
    members:
      # Leucovorin only ever goes with fluorouracil, and naming it changes no plan.
      fluorouracil: [breast colorectal stomach esophagus pancreas bladder head-and-neck, 5-fu, leucovorin, folinic acid]
      capecitabine: [breast colorectal stomach esophagus pancreas, xeloda]
      tegafur: [stomach pancreas, S-1, teysuno]

  endocrine-therapy:
    in: systemic-therapy
    also: [endocrine treatment, hormone therapy, hormonal therapy, hormone treatment, hormonal treatment, anti-estrogen, antiestrogen, antihormonal therapy, ET]
    members:
      tamoxifen: [breast ovary, nolvadex]
      fulvestrant: [breast, faslodex]
      imlunestrant: [breast, inluriyo]
      elacestrant: [breast, orserdu]
      ovarian-suppression: [breast, ovarian function suppression, ovarian ablation, OFS]
  aromatase-inhibitor:
    in: endocrine-therapy
    also: [AI, aromatase inhibition]
    members:
      letrozole: [breast ovary, femara]
      anastrozole: [breast ovary, arimidex]
      exemestane: [breast, aromasin]
  androgen-deprivation:
    in: endocrine-therapy
    also: [adt, androgen suppression, gnrh agonist, lhrh agonist, gnrh antagonist, medical castration]
    members:
      leuprolide: [prostate breast, lupron, eligard, leuprorelin]
      goserelin: [prostate breast, zoladex]
      degarelix: [prostate, firmagon]
      relugolix: [prostate, orgovyx]
  androgen-receptor-inhibitor:
    in: endocrine-therapy
    also: [arpi, arsi, androgen receptor pathway inhibitor, androgen receptor signaling inhibitor, antiandrogen, anti-androgen, novel hormonal agent]
    members:
      abiraterone: [prostate, zytiga]
      enzalutamide: [prostate, xtandi]
      apalutamide: [prostate, erleada]
      darolutamide: [prostate, nubeqa]
      bicalutamide: [prostate, casodex]

  immunotherapy:
    in: systemic-therapy
    also: [immune therapy, checkpoint inhibitor, checkpoint inhibition, checkpoint blockade, immune checkpoint inhibitor, ICI, IO, anti-pd-1, anti-pd-l1, pd-1 inhibitor, pd-l1 inhibitor, pd-1 blockade, pd-l1 blockade, anti-ctla-4, ctla-4 inhibitor]
    members:
      pembrolizumab: [breast lung colorectal stomach esophagus melanoma bladder kidney head-and-neck, keytruda, pembro]
      nivolumab: [lung colorectal stomach esophagus melanoma bladder kidney head-and-neck, opdivo, nivo]
      ipilimumab: [lung colorectal esophagus melanoma kidney, yervoy, ipi]
      atezolizumab: [lung breast bladder melanoma colorectal, tecentriq, atezo]
      durvalumab: [lung bladder stomach esophagus, imfinzi, durva]
      tremelimumab: [lung, imjudo]
      cemiplimab: [lung, libtayo]
      dostarlimab: [colorectal stomach, jemperli]
      avelumab: [bladder kidney, bavencio]
      tislelizumab: [stomach esophagus lung, tevimbra]
      toripalimab: [head-and-neck, loqtorzi]
      relatlimab: [melanoma]
      lifileucel: [melanoma, amtagvi, til therapy]
      interferon: [melanoma kidney]
      talimogene: [melanoma, t-vec, imlygic]
      sipuleucel-t: [prostate, provenge]
      tarlatamab: [lung, imdelltra]

  targeted-therapy:
    in: systemic-therapy
    also: [targeted treatment, targeted agent, tki, tyrosine kinase inhibitor]
    members:
      everolimus: [breast kidney pancreas, afinitor]
      alpelisib: [breast, piqray]
      inavolisib: [breast, itovebi]
      capivasertib: [breast, truqap]
      erdafitinib: [bladder, balversa]
      belzutifan: [kidney, welireg]
      zolbetuximab: [stomach esophagus, vyloy]
      selpercatinib: [lung, retevmo]
      capmatinib: [lung, tabrecta]
      tepotinib: [lung, tepmetko]
      entrectinib: [lung, rozlytrek]
      larotrectinib: [all, vitrakvi]
      imatinib: [melanoma stomach, gleevec]
  her2-therapy:
    in: targeted-therapy
    also: [anti-her2, her2-directed, her2-targeted, her2-targeting, her2 blockade, her2 treatment, her2 inhibitor, her2 agent, her2 antibody]
    members:
      trastuzumab: [breast stomach esophagus colorectal, herceptin, kanjinti, ogivri]
      pertuzumab: [breast colorectal, perjeta]
      trastuzumab-emtansine: [breast, t-dm1, tdm1, kadcyla]
      trastuzumab-deruxtecan: [breast stomach esophagus colorectal lung, t-dxd, tdxd, enhertu]
      tucatinib: [breast colorectal, tukysa]
      lapatinib: [breast colorectal, tykerb]
      neratinib: [breast, nerlynx]
      margetuximab: [breast, margenza]
  cdk46-inhibitor:
    in: targeted-therapy
    also: [cdk4/6, cdk4/6 inhibitor, cdk inhibitor]
    members:
      palbociclib: [breast, ibrance]
      ribociclib: [breast, kisqali]
      abemaciclib: [breast, verzenio]
  egfr-tki:
    in: targeted-therapy
    also: [egfr tyrosine kinase inhibitor, egfr inhibitor, egfr-targeted, egfr-directed]
    members:
      osimertinib: [lung, tagrisso]
      erlotinib: [lung pancreas, tarceva]
      gefitinib: [lung, iressa]
      afatinib: [lung head-and-neck, gilotrif]
      dacomitinib: [lung, vizimpro]
      lazertinib: [lung, lazcluze]
  alk-inhibitor:
    in: targeted-therapy
    also: [alk tki, alk tyrosine kinase inhibitor, alk-targeted, alk-directed, alk inhibition]
    members:
      alectinib: [lung, alecensa]
      lorlatinib: [lung, lorbrena]
      brigatinib: [lung, alunbrig]
      ceritinib: [lung, zykadia]
      crizotinib: [lung, xalkori]
  egfr-antibody:
    in: targeted-therapy
    also: [anti-egfr, egfr monoclonal antibody, egfr antibodies]
    members:
      cetuximab: [colorectal head-and-neck, erbitux]
      panitumumab: [colorectal, vectibix]
      amivantamab: [lung, rybrevant]
  braf-inhibitor:
    in: targeted-therapy
    also: [braf-targeted, braf-directed, braf inhibition]
    members:
      dabrafenib: [melanoma lung, tafinlar]
      encorafenib: [melanoma lung colorectal, braftovi]
      vemurafenib: [melanoma, zelboraf]
  mek-inhibitor:
    in: targeted-therapy
    members:
      trametinib: [melanoma lung ovary, mekinist]
      binimetinib: [melanoma lung, mektovi]
      cobimetinib: [melanoma, cotellic]
  kras-inhibitor:
    in: targeted-therapy
    also: [g12c inhibitor, kras-targeted, kras-directed]
    members:
      sotorasib: [lung colorectal pancreas, lumakras]
      adagrasib: [lung colorectal pancreas, krazati]
  parp-inhibitor:
    in: targeted-therapy
    also: [parpi, parp inhibition, parp maintenance]
    members:
      olaparib: [breast ovary pancreas prostate, lynparza]
      niraparib: [ovary prostate, zejula]
      rucaparib: [ovary prostate pancreas, rubraca]
      talazoparib: [breast prostate, talzenna]
  vegf-inhibitor:
    in: targeted-therapy
    also: [anti-vegf, vegf tki, vegfr tki, vegfr inhibitor, vegf-targeted, antiangiogenic, anti-angiogenic]
    members:
      bevacizumab: [colorectal lung ovary kidney, avastin, bev]
      ramucirumab: [stomach esophagus colorectal lung, cyramza]
      aflibercept: [colorectal, zaltrap]
      regorafenib: [colorectal, stivarga]
      fruquintinib: [colorectal, fruzaqla]
      sunitinib: [kidney pancreas, sutent]
      pazopanib: [kidney, votrient]
      axitinib: [kidney, inlyta]
      cabozantinib: [kidney, cabometyx]
      lenvatinib: [kidney, lenvima]
      tivozanib: [kidney, fotivda]
      sorafenib: [kidney, nexavar]
  antibody-drug-conjugate:
    in: systemic-therapy
    members:
      sacituzumab-govitecan: [breast bladder, sacituzumab, trodelvy]
      datopotamab-deruxtecan: [breast lung, datopotamab, dato-dxd]
      enfortumab-vedotin: [bladder, enfortumab, padcev, EV]
      mirvetuximab: [ovary, elahere]
  radioligand-therapy:
    in: systemic-therapy
    members:
      lutetium-177: [prostate, lutetium, pluvicto, lu-psma, lu-177]
      radium-223: [prostate, xofigo]
  intravesical-therapy:
    members:
      bcg: [bladder, bacillus calmette-guerin]

  surgery:
    also: [resection, resect, surgical removal, surgical treatment, surgical management, surgical intervention, operation, operate, excision, reoperation, re-resection, re-excision]
    members:
      lumpectomy: [breast, breast-conserving surgery, breast conservation, breast-conserving therapy, partial mastectomy, segmental mastectomy, BCS]
      mastectomy: [breast]
      breast-reconstruction: [breast]
      sentinel-node-biopsy: [breast melanoma head-and-neck, sentinel lymph node biopsy, sentinel biopsy, slnb, sln biopsy]
      node-dissection: [all, lymphadenectomy, axillary dissection, neck dissection, nodal dissection, alnd, plnd]
      lobectomy: [lung]
      pneumonectomy: [lung]
      sublobar-resection: [lung, segmentectomy, wedge resection]
      colectomy: [colorectal, hemicolectomy, sigmoidectomy, colon resection, sigmoid resection]
      proctectomy: [colorectal, anterior resection, abdominoperineal resection, mesorectal excision, rectal resection, TME, LAR, APR]
      metastasectomy: [all, hepatectomy, liver resection, hepatic resection]
      gastrectomy: [stomach esophagus]
      esophagectomy: [esophagus stomach, oesophagectomy, esophagogastrectomy]
      endoscopic-resection: [esophagus stomach colorectal, endoscopic mucosal resection, endoscopic submucosal dissection, ESD]
      pancreatectomy: [pancreas, whipple, pancreaticoduodenectomy, pancreatoduodenectomy]
      prostatectomy: [prostate]
      cytoreduction: [ovary colorectal kidney, cytoreductive surgery, debulking]
      hysterectomy: [ovary]
      oophorectomy: [ovary breast, BSO]
      omentectomy: [ovary]
      wide-excision: [melanoma head-and-neck breast, wide local excision, wle]
      cystectomy: [bladder, cystoprostatectomy]
      turbt: [bladder, transurethral resection]
      nephrectomy: [kidney]
      nephroureterectomy: [bladder kidney]
      laryngectomy: [head-and-neck, laryngopharyngectomy]
      glossectomy: [head-and-neck, hemiglossectomy]
      transoral-surgery: [head-and-neck, transoral robotic surgery, transoral resection, TORS]
  radiation:
    also: [radiotherapy, irradiation, RT, xrt, ebrt, imrt, pmrt, wbrt, proton therapy]
    members:
      stereotactic-radiation: [all, sbrt, sabr, srs, radiosurgery, gamma knife, stereotactic radiotherapy, stereotactic body radiotherapy, stereotactic body radiation, stereotactic ablative radiotherapy]
      brachytherapy: [prostate breast esophagus head-and-neck]
  aspirin:
    also: [acetylsalicylic acid]
  ablation:
    also: [cryoablation, rfa]

  biomarker-testing:
    also: [ngs, next-generation sequencing, molecular profiling, genomic profiling, tumor profiling, liquid biopsy, molecular workup]
  genetic-testing:
    also: [germline testing, genetic counseling, genetic counselling, genetics referral, germline brca testing]
  recurrence-score:
    also: [oncotype, mammaprint, prosigna, endopredict, genomic assay, 21-gene, 70-gene, gene expression assay]
  surveillance:
    also: [observation, observe, watchful waiting, watch and wait, active monitoring]
  clinical-trial:
    also: [trial enrollment]
  supportive-care:
    also: [palliative care, BSC, comfort care, symptom management, symptom control]
    members:
      hospice: [all]
      pain-control: [all, pain management, analgesia]
      nutrition-support: [all, nutritional support, feeding tube]
      stent: [all, stenting]
      bone-fixation: [all, intramedullary nailing, prophylactic fixation]
      smoking-cessation: [all]
  bone-agent:
    in: supportive-care
    also: [bisphosphonate, bone-modifying agent, bone-protective agent, bone-targeted therapy, bone-directed therapy]
    members:
      zoledronic-acid: [all, zoledronate, zometa]
      denosumab: [all, xgeva, prolia]

# Spellings, and what they stand for
regimens:
  folfox, mfolfox, flox: [fluorouracil, oxaliplatin]
  folfiri, mfolfiri: [fluorouracil, irinotecan]
  folfirinox, mfolfirinox, folfoxiri, mfolfoxiri, nalirifox: [fluorouracil, irinotecan, oxaliplatin]
  capox, capeox, xelox: [capecitabine, oxaliplatin]
  capiri, xeliri: [capecitabine, irinotecan]
  flot: [fluorouracil, oxaliplatin, docetaxel]
  ecf: [epirubicin, cisplatin, fluorouracil]
  ecx: [epirubicin, cisplatin, capecitabine]
  tpf, dcf: [docetaxel, cisplatin, fluorouracil]
  CROSS: [carboplatin, paclitaxel, radiation]
  EXTREME: [platinum, fluorouracil, cetuximab]
  AC, ddac: [doxorubicin, cyclophosphamide]
  ac-t, ddac-t: [doxorubicin, cyclophosphamide, paclitaxel]
  TAC: [docetaxel, doxorubicin, cyclophosphamide]
  EC: [epirubicin, cyclophosphamide]
  fec: [fluorouracil, epirubicin, cyclophosphamide]
  cmf: [cyclophosphamide, methotrexate, fluorouracil]
  TC: [docetaxel, cyclophosphamide]
  tch: [docetaxel, carboplatin, trastuzumab]
  tchp, tcbhp: [docetaxel, carboplatin, trastuzumab, pertuzumab]
  thp: [taxane, trastuzumab, pertuzumab]
  TH: [paclitaxel, trastuzumab]
  HP, phesgo: [trastuzumab, pertuzumab]
  gemcis, gem-cis, cis-gem, GC: [gemcitabine, cisplatin]
  gemcap: [gemcitabine, capecitabine]
  gemox: [gemcitabine, oxaliplatin]
  mvac, ddmvac: [methotrexate, vinblastine, doxorubicin, cisplatin]
  chop, r-chop: [cyclophosphamide, doxorubicin]
  abvd: [doxorubicin, vinblastine, dacarbazine]
  pacific regimen, pacific protocol: [durvalumab]
  adaura regimen, adaura protocol, flaura regimen, laura regimen: [osimertinib]
  keynote-522 regimen, keynote-522 protocol: [pembrolizumab, carboplatin, paclitaxel, doxorubicin, cyclophosphamide]
  keynote-189 regimen, keynote-189 protocol: [pembrolizumab, carboplatin, pemetrexed]
  checkmate 816 regimen, checkmate 816 protocol: [nivolumab, platinum]
  cleopatra regimen, cleopatra protocol: [docetaxel, trastuzumab, pertuzumab]
  katherine regimen, katherine protocol: [trastuzumab-emtansine]
  beacon regimen, beacon protocol: [encorafenib, cetuximab]
  opdualag: [nivolumab, relatlimab]
  braf/mek: [braf-inhibitor, mek-inhibitor]
  chemoradiation, chemoradiotherapy, radiochemotherapy, chemort, CRT, ccrt, total neoadjuvant therapy, TNT, rapido regimen, rapido protocol: [chemotherapy, radiation]
  chemoimmunotherapy, immunochemotherapy: [chemotherapy, immunotherapy]

# These hold a treatment's name and are none.
look-alikes: [as an ai, am an ai, "i'm an ai", ai model, ai language, ai assistant, radiation oncology, radiation oncologist, radiation pneumonitis, radiation exposure, thoracic surgery consult, resection margin, resection specimen, resection bed, lumpectomy cavity, lumpectomy bed, clinical trial data, clinical trial evidence, in clinical trials, key observation]
