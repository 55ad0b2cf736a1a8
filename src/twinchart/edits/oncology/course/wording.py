"""How charts speak of stage, spread, surgery and treatment, for several mutations to read."""

import re

from twinchart.edits.oncology.course.rules import cuts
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
WITHOUT_UNTREATED = cuts(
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
