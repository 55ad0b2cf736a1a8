# What rules a swap out when it is the patient's. Entries are regexes, as in cues.yaml.
#   words:   a whole word that is enough by itself
#   phrases: a word that counts only `after` or `before` certain words, never `not_after` or `not_before` others,
#            and `unless` the text has one of some words

female:
  words: [
    # Anatomy
    '\w*vagin(?<!invagin)(?<!evagin)\w*', 'vulv\w+', vag, 'labia', 'labium', 'clitor\w+', 'hymen(al)?', introitus,
    'bartholin\w*', 'uter(us|ine|o\w+)', womb, '(endo|myo|para)metri\w+', 'cervix', 'cervicitis', '(endo|ecto)cervi\w+',
    'ovar(y|ies|ian)', '\w*ovarian', 'oophor\w+', 'adnexal?', 'adnexae', fallopian, '\w*salpin[gx]\w*', tubal, 'tubo',
    'boobs?', 'bras?', 'mastitis', mastalgia, mastodynia, 'fibroadenomas?', 'galactorrho?ea',
    # Menstruation and menopause
    '\w*menstrua\w+', menses, '\w*menarch\w+', '\w*menorrh\w+', '\w*metrorrh\w+', '\w*menopaus\w+', '\w*ovulat\w+',
    mittelschmerz, catamenial, 'tampons?', lmp, lnmp, pms, pmdd, aub, thelarche,
    # Conditions
    'fibroids?', adenomyosis, pcos, pcod, pid, 'dyspareunia', cystocele, rectocele, 'leu[ck]orrho?ea', dcis, lcis,
    '[hl]sil', ascus, tnbc, 'hirsut\w+', 'virili[sz]\w+', choriocarcinoma, hydatidiform, sheehan, rett, meigs, krukenberg,
    # Procedures and tests
    'hyster(ect|o)\w+', myomectomy, 'colpo\w+', 'mastectom\w+', 'lumpectom\w+', 'mammo\w*', 'mammaplasty', tah, bso,
    tahbso, tlh, btl, leep, tvus, 'pessar(y|ies)', 'gyna?e?(colog\w+)?', obgyn, papanicolaou, 'douch(e|es|ing)',
    '[bu\u03b2]?hcg', upt,
    # Contraception and other drugs
    'iu[cs]?ds?', 'c?ocps?', 'contraceptives?', hrt, '\w*estradiol', 'o?estrogens?', estriol, estrace, estring, premarin,
    prempro, climara, vivelle, vagifem, '\w*progest\w+', prometrium, provera, '\w*gestrel', norgestimate, norethindrone,
    norethisterone, drospirenone, ulipristal, mirena, kyleena, skyla, liletta, paragard, nexplanon, implanon, nuvaring,
    xulane, yaz, apri, junel, loestrin, microgestin, sprintec, aviane, seasonique, cyclen, microgynon,
    dienogest, ethynodiol, estetrol, mestranol, norelgestromin, segesterone, ius, jaydess, levosert, miudella, jadelle,
    norplant, annovera, eluryng, enilloring, haloette, femring, evra, twirla, zafemy, levonelle, ellaone, opill, slynd,
    micronor, jolivette, jencycla, sharobel, norlyda, incassia, cerazette, cerelle, natazia, nextstellis, levora,
    trinessa, mononessa, estrostep, novum, alesse, lessina, lutera, sronyx, vienva, altavera,
    kurvelo, jolessa, seasonale, quasense, introvale, camrese, cryselle, ogestrel, ovral, kariva, azurette, viorele,
    mircette, desogen, reclipsen, enskyce, isibloom, ocella, gianvi, loryna, vestura, beyaz, safyral,
    blisovi, aurovela, minastrin, taytulla, estarylla, previfem, necon, nortrel, alyacen, dasetta, balziva, zovia,
    kelnor, trivora, enpresse, rigevidon, marvelon, cilest, dianette,
    tamoxifen, nolvadex, raloxifene, evista, anastrozole, arimidex, letrozole, femara, exemestane, aromasin, fulvestrant,
    'clomi(d|phene|fene)', ospemifene, elagolix, flibanserin, mifepristone, terconazole, monistat,
    'miscarr\w+', 'abortions?', 'stillb\w+', 'post(partum|natally)', 'puerper\w+', lochia, episiotomy, 'lactat(ing|ion\w*)',
    primip, multip, nullip, cerclage, preggo,
  ]
  phrases:
    breast: {not_before: ['bone|stroke'], not_after: [chicken|turkey]}
    breasts: {}
    cervical:
      before: ['cancers?|ca|carcinoma|dysplasia|intraepithelial|neoplasia|os|motion|smears?|screening|cytology|polyps?',
               'mucus|discharge|dilat\w+|effacement|insufficiency|incompetence|swabs?|cultures?|ectropion|length|cap',
               'biops(y|ies)|coni[sz]ation|friability|squamous|adenocarcinoma|cells|scc|mass|lesions?|bleeding']
    pelvic: {before: ['exam\w*|inflammatory|organ prolapse|congestion|ultraso\w+|us']}
    nipple: {before: [discharge]}
    cin: {before: ['[123]|i+']}
    vault: {before: [prolapse]}
    er: {before: ['(\+ |- )?(/ )?pr']}
    triple: {before: [negative]}
    ttc: {}
    bc: {after: ['on|takes|taking'], not_before: [powder]}
    bimanual: {}
    speculum: {not_after: [nasal|ear|eyelid|lid]}
    pap: {before: ['smears?|tests?|screening'], after: ['last|abnormal|normal|recent|annual']}
    period:
      after: ['my|her|(missed|late|heavy|irregular|painful|first|last|monthly)( a| my| her)?']
      before: ['cramps?|pains?|blood|is late']
      not_before: [of]
    periods:
      after: ['my|her|missed|late|heavy|heavier|light|irregular|regular|painful|monthly|no|normal']
      before: ['are|have|stopped']
      not_before: [of]
    cycle: {after: [my], not_before: [of, '\d+']}
    spotting: {}
    control: {after: [birth]}
    pill: {after: ['(on|takes|taking) the( mini)?', morning after]}
    pack: {after: ['(21|28|84|91) day']}
    # Brands of the pill that are also first names
    camila: &as_a_drug
      after: ['on|takes?|taking|prescribed|(medications?|meds|rx) :']
      before: ['0\.\d+|\d+ (mg|mcg|day)|tablets?|pills?|oral']
    errin: *as_a_drug
    heather: *as_a_drug
    yasmin: *as_a_drug
    portia: *as_a_drug
    hailey: *as_a_drug
    nikki: *as_a_drug
    syeda: *as_a_drug
    zarah: *as_a_drug
    implant: {after: ['subdermal|hormonal']}
    coil: {after: ['copper|hormonal']}
    plan: {before: ['b (pill|yesterday|last|\d+)']}
    depo: {not_before: [medrol]}
    tubes: {before: [tied]}
    flashes: {after: [hot]}
    flushes: {after: [hot]}
    yeast: {before: ['infections?'], not_after: ['oral|skin']}
    bv: {}
    pv: {before: ['bleed\w*|discharge|loss|spotting|exam\w*'], after: ['bleeding|discharge']}
    ob: {}
    d: {before: ['(&|and) c(?! \w)']}
    ca: {before: ['125']}
    turner: {before: ['(''s )?syndrome']}
    triad: {after: [female athlete]}
    female: &of_the_organs {before: ['gu|problems?|issues?|complaints?|reproductive|organs?|parts|anatomy|infertility']}
    genital: {after: [female]}
    genitalia: {after: ['female( external)?']}
    xx: {after: ['4[5-7]( ,)?']}
    partum: {}
    pp: {after: ['\d+ (days?|d|weeks?|wks?|w|months?|mos?)']}
    ivf: {after: ['undergoing|through|via'], before: ['cycles?|treatment|pregnancy']}
    egg: {before: ['retrieval|freezing|donation']}
    conceive: {after: [to]}
    conception: {}
    preconception: {}
    birth: {after: ['(gave|give|gives|giving|given)']}
    lesbian: {}
    maiden: {before: [name]}
    nun: {}

# A woman's own, unless they tell how the patient was born or fed.
birth:
  words: [
    '\w*pregnan(?<!impregnan)\w+', preg, 'gestation\w*', '\w*gravid\w*', '(nulli|primi|multi)par\w+', 'trimesters?',
    '(pre|ante)natal\w*', '(ante|intra|peri)partum', 'obstetric(al|s)?', 'c(a?es[ae]rean|a?esarian|section)', 'placent\w+',
    'amnio\w+', 'chorio(amnio|nic)\w*', '\w+hydramnios', 'fo?et(us|uses|al)', '(pre)?eclamp\w+', hellp, 'pprom', gdm, iup,
    'n?svd', vbac, 'breastfe\w+', 'breastmilk', childbirth, 'midwi(fe|ves)', maternity, ega, edd, intrauterine,
  ]
  phrases:
    g: {before: ['\d+ (, )?p \d+']}
    para: {before: ['\d+']}
    c: {before: ['sections?']}
    breast: {before: ['fed|feed\w*|milk'], after: ['(at|to|from|refus\w+) the']}
    vaginal: {before: ['deliver\w+|birth']}
    vaginally: {after: ['born|delivered']}
    labor: {after: ['in|into|of|during|preterm|premature|active|early|induced|prolonged|\:'], not_before: [breathing, force, market]}
    labour: {after: ['in|into|of|during|preterm|premature|active|early|induced|prolonged|\:'], not_before: [breathing, force, market]}
    delivery: {after: ['after|since|post|following|during|term|preterm|recent|s / p'], not_before: ['of (?!a |her |twins)\w+']}
    delivered: {after: ['recently|just'], before: ['(a|her|my) (\w+ ){0,3}(baby|boy|girl|infant|child|son|daughter)', twins]}
    baby: {after: ['(had|having|expecting) (a|my|her)( \w+)?']}
    contractions: {not_after: ['ventricular|atrial|muscle|muscular|tonic|clonic|esophageal|peristaltic|involuntary']}
    ectopic: {not_before: ['beats?|atrial|ventricular|rhythm|focus|foci|acth|thyroid|kidney|gastric|pancrea\w+|tissue|\w+tion']}
    membranes: {after: ['ruptured|rupture of( the)?']}
    water: {before: [broke]}
    sickness: {after: [morning]}
    hyperemesis: {unless: [cannabis, cannabinoid, marijuana]}
    nursing: {before: ['(my|her|a) (\w+ ){0,3}(baby|infant|newborn|son|daughter)', 'mother|mom']}
    weeks: &of_a_pregnancy {before: [along, ga]}
    wks: *of_a_pregnancy
    due: {before: [date]}
    expecting: {before: ['twins|(a|her|my) (\w+ )?(baby|child|boy|girl)']}
    w: {before: ['[0-6] d']}

male:
  words: [
    'prostat\w+', 'testi(s|cles?|cular)', testes, 'scrot\w+', '\w+scrot\w+', penis, penile, glans, foreskin, prepuce,
    'epididym\w+', 'orchi\w+', 'cryptorchi\w+', '\w+orchidism', '\w*sperm\w*', semen, seminal, 'seminom\w+', 'ejaculat\w+',
    erectile, 'erections?', 'impoten\w+', priapism, '(para)?phimosis', 'balan(itis|oposthitis)', '(hypo|epi)spadias',
    '(hydro|varico)celes?', '(un)?circumcis\w+', 'vasectom\w+', deferens, 'cremaster\w*', peyronie, 'gyna?ecomastia',
    bph, psa, teste, 'ra[lr]p', 'm?crpc', 'm?[ch]spc', adt, turp, gleason, 'andropause', klinefelter, duchenne, 'ha?emophiliac?', 'xx?y', msm, 'beard(ed)?', 'mo?ustache',
    testosterone, androgel, trt, finasteride, proscar, propecia, dutasteride, avodart, viagra, cialis, vardenafil,
    levitra, bicalutamide, casodex, enzalutamide, xtandi, abiraterone, zytiga, apalutamide, darolutamide, degarelix,
    leuprolide, lupron, alfuzosin, silodosin,
  ]
  phrases:
    tamsulosin: &for_stones {unless: [stone, stones, calculus, calculi, colic, nephrolithiasis, urolithiasis]}
    flomax: *for_stones
    sildenafil: &for_the_lungs {unless: [pah, pulmonary, raynaud]}
    tadalafil: *for_the_lungs
    balls: {after: ['my|his'], not_before: [of]}
    male: *of_the_organs
    genital: {after: [male]}
    genitalia: {after: ['male( external)?']}
    t: {after: [low], not_before: ['[34]', 'waves?', 'cells?', spine]}
    ed: {after: ['(has|for|with|w /|of)'], before: ['(meds|medications?|pills)'], not_before: ['visits?|staff|physician|provider|course|follow|eval\w*|care|\w+ing']}
    androgen: {before: [deprivation]}
    valves: {after: [urethral]}
    gay: {before: ['man|male|guy']}
    men: {before: [who have sex with men]}

not_binary:
  words: [
    'transgender\w*', 'transs?exual\w*', 'trans(man|woman|masc\w*|fem(me|inine)?)', nonbinary, 'gender(queer|fluid)',
    agender, enby, intersex, 'a[fm]ab', mtf, ftm, '\w*hermaphrodit\w+', '(vagino|phallo|metoidio)plasty',
  ]
  phrases:
    trans: {before: ['(man|woman|male|female|guy|girl|boy|person|patient|masc\w*|fem\w*|gender)'], after: ['am|''m|is|im|as']}
    binary: {after: [non]}
    gender: {before: ['affirm\w+|dysphori\w+|reassignment|transition|confirm\w+|non ?conforming|fluid|diverse']}
    assigned: {before: ['(fe)?male']}
    identifies: {before: ['as (a )?(man|woman|male|female|boy|girl)']}
    male: {before: ['to female(?! ratio)']}
    female: {before: ['to male(?! ratio)']}
    they: {before: ['/ them']}
    pronouns: {before: ['(: |are )?they']}
    ambiguous: {before: ['(external )?genital\w*']}
    insensitivity: {after: [androgen]}
    surgery: {after: ['top|bottom|reassignment']}
    development: {after: ['(disorders?|differences?) of sex(ual)?']}
