"""What a chart says of its cancer's course: stage, spread, surgery and treatment."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from twinchart.core import Case, Skip, Twin
from twinchart.edits.oncology.cancer import cancer_of
from twinchart.edits.oncology.course.catalogue import CATALOGUE, DRUG, Cancer, holds
from twinchart.edits.oncology.course.rewriting import EditedChart, masks, removes
from twinchart.edits.prose import words

STAGE = r"stage(?: is|:)? "
EARLY_GROUP = r"(?:I{1,3}|[123])(?:[ABC][123]?)?"
ADVANCED_GROUP = r"(?:IV|4)[ABC]?"
SITE = (
    r"(?:liver|hepatic|lungs?|pulmonary|bones?|bony|osseous|skeletal|spine|brain|adrenals?(?: glands?)?"
    r"|peritone(?:al|um)|pleural?|oment(?:al|um)|distant)"
)
SITES = rf"{SITE}(?:(?:,|,? and|,? or) (?:the )?{SITE}){{0,4}}"
NO_SPREAD = (
    r"(?:no|without|negative for) (?:(?:evidence|signs?) of )?(?:(?:nodal|regional|\w*adenopathy) or )?"
    r"(?:distant (?:metastas[ie]s|mets|(?:metastatic )?disease|spread)|metastatic disease|metastas[ie]s|mets)"
)
NO_DISEASE = (
    r"no (?:evidence|signs?) of (?:(?:residual |recurrent )?disease|recurrence)|(?-i:NED)"
    r"|(?:disease|cancer)[ -]free|remission"
)
RESECTABLE = r"(?:(?:technically|potentially|considered|deemed|surgically) )?(?:resectable|operable)"
_THERAPY = r"(?:treatments?|(?:chemo|immuno|radio)?therap(?:y|ies)|chemo)"
_UNTREATED = (
    r"(?:previously |as yet |so far )?untreated|(?:treatment|therapy|chemo(?:therapy)?)[ -]na[iï]ve"
    r"|(?:no|not (?:yet )?(?:had|received|started)(?: any)?|never (?:had|received)(?: any)?)"
    rf"(?: (?:prior|previous|other|systemic|(?:anti-?)?cancer|drug)){{0,3}} {_THERAPY}"
    r"(?: (?:has been |was )?(?:given|started))?(?: (?:so far|to date|yet))?|not (?:yet )?been treated"
)
SUBJECT = r"(?:(?:she|he|it|the (?:patient|tumou?r|cancer|disease)|patient|pt|who|which) )?"
UNTREATED = words(_UNTREATED)
WITHOUT_UNTREATED = removes(
    words(rf"{SUBJECT}(?:(?:has had|has received|has|is|remains|with) )?(?:{_UNTREATED})")
)
NOT_OPERATED = words(
    r"no (?:surgery|operation|resection|\w+ectomy) (?:has|was|had) (?:(?:yet|been) ){0,2}(?:performed|done)"
    r"|(?:not|never) (?:(?:yet|been|surgically) ){0,3}(?:resected|operated(?: on)?)|unresected"
)
RELAPSE = words(
    r"(?<!no )(?<!without )(?<!of )(?:progress(?:ed|ing|ion|ive disease)|recurre(?:d|nt|nce(?! score))"
    r"|relapsed?|refractory|castrat\w+[ -]resistant|m?crpc)"
)
PLANNED = words(
    r"plan(?:s|ned|ning)?|scheduled|will|await\w+|consider\w*|recommend\w*|referred|candidate|discuss\w*"
    r"|proposed|offered|eligible|to (?:start|begin|follow)|should|whether|needs?|advised?|due"
)
MUST_STAY = words(
    r"\w*carcinoma|cancer|melanoma|n?sclc|tnbc|stage|[cp]?T[1-4]\w*|\d+[ -]?(?:year|yo|y/o)\S*|ecog|her-?2\w*"
    r"|(?-i:ER|PR|ALK|EGFR|MS[IS]|[dp]?MMR)|[kn]?ras|braf|pd-?l1|receptors?|mismatch|microsatellite|grade"
)
"""What a clause must not take with it when it is dropped."""
TUMOR_AND_NODES = re.compile(r"(?<![A-Za-z])[cp]?(T[1-4][a-d]?)[ ,]*[cp]?(N[0-3])")

NO_CANCER = Skip("the patient's cancer is unclear, or not in the catalogue")
LEFTOVER = Skip("a statement that the rules cannot rewrite would contradict it")
TREATED = Skip("the treatment already given would not fit it")

_NOT_CANCER = (
    r"(?:ckd|kidney (?:disease|injury|failure)|renal (?:disease|failure|insufficiency)|aki|ulcers?|sores?"
    r"|pressure injury|hypertension|htn|copd|gold|fibrosis|sarcoid\w*|lympho?edema|prolapse|heart failure"
    r"|endometriosis|parkinson\S*|dementia|retinopathy)"
)
_ANY_STAGE = rf"{STAGE}(?:[IV]{{1,3}}|[1-5])[a-c]?"
_LOOK_ALIKE = words(
    rf"{_NOT_CANCER},? \(?{_ANY_STAGE}(?! (?:\w+ ){{0,2}}(?:cancer|\w*carcinoma))"
    rf"|{_ANY_STAGE}(?= (?:(?!cancer|with|and|disease)\w+ ){{0,2}}{_NOT_CANCER}\b)"
    r"|(?:knee|hip|back|spinal|cataract|hernia|sinus|bypass|cardiac|heart|bariatric|gallbladder|shoulder)"
    r" (?:surgery|operation)|transurethral resection|anal (?:margin|verge)|costal margin|sleeve gastrectomy"
    r"|(?:\w+ectomy|resection|excision) for (?:an? )?"
    r"(?:benign|fibro|divertic|crohn|ulcer|obesity|trauma|polyp)\w*"
    r"|evidence of neo-?adjuvant treatment"
    r"|(?:microsatellite|msi:?|weight is(?: now)?|hgb|hemoglobin)[ -]stable"
)
_DENIED = words(r"(?:no|not|without|negative for|free of|non)[ -][^.;:\n]{0,50}?(?:metasta\w+|mets)")
_SPREAD = words(
    rf"{STAGE}{ADVANCED_GROUP}|(?-i:[cp]M[1I][a-c]?|\w*N[0-3X][a-c]?[ ,]*M1[a-c]?|M1[a-c]? disease)"
    rf"|(?!distant){SITE} (?:metastas[ie]s|mets)|(?:with|has|shows?|multiple) distant metastas[ie]s"
    rf"|(?:metasta\w+|spread) (?:\w+ )?(?:to|in|involving) (?:the )?{SITE}"
    r"|metastatic (?:[\w+,-]+ ){0,4}(?:cancer|nsclc|melanoma|tnbc)|carcinomatosis"
    r"|metastatic (?:lung|colon|colorectal|rectal|gastric|pancreatic|breast|renal|urothelial) "
    r"(?:\w+ )?\w*carcinoma"
    r"(?![^.\n]{0,40}node)"
)
_MAY_HAVE_SPREAD = words(
    r"(?:possib\w+|suspicious|concern\w*|indeterminate|equivocal|rule out)[^.\n]{0,30}"
    rf"(?:metasta\w+|{SITE})"
    r"|(?:liver|hepatic|bone|brain|adrenal|peritoneal|omental) "
    r"(?:lesions?|mass(?:es)?|nodules?|deposits?|implants?)"
    r"|malignant (?:pleural )?(?:effusion|ascites)"
    r"|(?:liver|omentum|peritoneum|brain|ovary)\W[^\n]{0,60}\n?[^\n]{0,30}metastatic"
)
_REPORT = words(
    r"gross(?= desc| exam|[.:])|macroscop\w+|frozen section|formalin|cassettes?|specimen type|histologic type"
    r"|final diagnosis"
    r"|sample (?:type|preparation)|type of procedure|part \d+ ?:|tumou?r-free"
    r"|^diagnos[ie]s\W[^\n]{0,20}resected"
)
_RESECTION_FINDING = words(
    r"(?-i:y?pT ?[0-4]\w*|R[01])|(?:negative|clear|positive|resection|surgical) margins?|resected"
    r"|margins?:? (?:(?:are|were|is|was) )?(?:negative|clear|free|positive|(?:un)?involved)|post-?op\w*"
)
_ANY_TREATMENT = words(
    rf"{DRUG.pattern}|\w+(?:tinib|ciclib|parib|platin|taxel|lutamide|[lt]izumab|tuzumab)|cycles of|adt"
    r"|(?:chemo|immuno|radio)(?:therapy|radiation|radiotherapy)|chemo|(?:ir)?radiation|sbrt"
    r"|(?-i:yp?T[0-4]\w*)"
    r"|(?:endocrine|hormonal|systemic|(?:neo-?)?adjuvant) (?:therapy|treatment)|androgen deprivation"
)
_NOT_GIVEN = words(rf"{PLANNED.pattern}|no|not|none|never|unknown|na[iï]ve|may|benefit|for (?:neo)?adjuvant")
_GIVEN = words(
    r"(?<!not )(?<!never )(?:received|completed|receiving|responding|started|cycles of|currently on)"
)
_NOT_DONE = words(rf"{PLANNED.pattern}|no|not|next|tomorrow|before|amenable|wishes|prefers|declin\w+|\w+\?")
_OTHER_DISEASE = words(
    r"(?<!non-)(?<!non )(?<!non[.-] )small[ -]cell (?:lung|carcinoma)|sclc|carcinoid"
    r"|neuroendocrine (?:tumou?r|carcinoma)"
    r"|lymphoma|sarcoma|(?-i:GIST)|stromal tumou?r|phyllodes|stage 0|hospice|died|deceased|autopsy"
)
_IN_SITU = words(r"in[ -]situ|[dl]cis")
_INVASIVE = words(r"(?<!non-)invasi\w+|infiltrat\w+|idc|adenocarcinoma|metasta\w+")


@dataclass(frozen=True)
class CancerChart:
    edited: EditedChart
    text: str
    """What it says of the patient, one sentence a line."""
    cancer: Cancer

    @cached_property
    def metastatic(self) -> bool:
        return bool(_SPREAD.search(_DENIED.sub("", self.text)))

    @cached_property
    def spread_in_doubt(self) -> bool:
        lines = (line for line in self.text.splitlines() if not re.match("no ", line, re.IGNORECASE))
        return bool(_MAY_HAVE_SPREAD.search("\n".join(lines)))

    @cached_property
    def is_report(self) -> bool:
        return bool(_REPORT.search(self.text))

    @cached_property
    def resection(self) -> str:
        """The pattern for this cancer's operation, by its own name or a general one."""
        return (
            r"(?:(?:(?!(?:and|or|for|the|a|an|to|is|of|with|no|not)\b)[a-z-]+ ){0,4}?"
            rf"(?:{self.cancer.operations})"
            r"|(?:(?:curative|surgical|complete|radical|definitive|upfront|R0) ){0,2}(?:resection|surgery)"
            r"(?: of the (?:primary tumou?r|primary|tumou?r|mass))?"
            r"(?! of| for (?!(?:[\w-]+ ){0,4}(?:cancer|\w*carcinoma))))"
        )

    @cached_property
    def resection_done(self) -> str:
        return (
            r"(?:(?<!not )(?<!never )(?<!not yet )(?:underwent|(?:has )?undergone|(?:has )?had|(?:is )?s/p"
            rf"|(?:is )?status[ -]post|(?<=referred )after|(?<=seen )after) (?:an? )?{self.resection}"
            rf"|(?:(?<=, )after |^)(?=[^.\n]{{0,40}}(?:{self.cancer.operations})){self.resection}"
            r"(?= in | on |\.$)(?![^\n]{0,60}(?:planned|scheduled|next))"
            rf"|{self.resection} (?:was|has been) (?:performed|done|completed))"
        )

    @cached_property
    def resected(self) -> bool:
        own, done = words(self.cancer.operations), words(self.resection_done)
        return any(
            _RESECTION_FINDING.search(line)
            or (own.search(line) and (self.is_report or not _NOT_DONE.search(line)))
            or done.search(line)
            for line in NOT_OPERATED.sub("", self.text).splitlines()
        ) or any(map(words("adjuvant").search, self.treatments_given))

    @cached_property
    def operable(self) -> bool:
        return not any(holds(fact, self.text) for fact in self.cancer.not_operable)

    @cached_property
    def treatments_given(self) -> list[str]:
        """The sentences that tell of drugs or radiation that the patient has had."""
        return [
            line
            for line in self.text.splitlines()
            if _ANY_TREATMENT.search(line)
            and (_GIVEN.search(line) or not (_NOT_GIVEN.search(line) or line.endswith("?")))
        ]


def on_chart(mutate: Callable[[CancerChart], Twin | Skip]) -> Callable[[Case, int], Twin | Skip]:
    def make(case: Case, seed: int) -> Twin | Skip:
        cancer = CATALOGUE.cancers.get(cancer_of(case) or "")
        if cancer is None:
            return NO_CANCER
        edited = EditedChart.of(case).rewritten(masks(_LOOK_ALIKE))
        text = edited.text
        if _OTHER_DISEASE.search(text) or (_IN_SITU.search(text) and not _INVASIVE.search(text)):
            return NO_CANCER
        return mutate(CancerChart(edited, text, cancer))

    return make
