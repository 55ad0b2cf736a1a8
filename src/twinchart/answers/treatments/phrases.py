"""The English by which a reply advises a treatment, sets it aside or places it in time.

Most patterns read masked text: a lower-case sentence in which each treatment is one capital letter,
S for an operation, T for a test and D for any other, and "after surgery" has become "postop".
"""

from twinchart.text.prose import pattern
from twinchart.text.sentences import SentenceSplitter

# --- Masking the text ---

_SAME_NAME = r"""(?:[- ](?:based|containing|directed|targeted|therapy|therapies|treatment|regimen|doublet
    |agents?
    |inhibitors?|inhibition|antibody|procedure|protocol|monotherapy|combination))*"""
NAME_ENDING = pattern(rf"(?<=[DST]){_SAME_NAME}\b|(?<=[DST])-?\d{{1,3}}\b")
_OPERATION = r"(?:(?:the|her|his|an?|definitive|planned|any|complete|curative|radical|surgical|r0) ){0,2}"
# In order. The operation in "after surgery" is a point in time, and no advice to operate.
TIME_WORDS = tuple(
    (pattern(source), word)
    for source, word in (
        (r"\b(?:no|without) S (?:is )?planned\b", "nosurgery"),
        (rf"\b(?:before (?:and|/) after|pre-? ?(?:and|/) ?post-?) ?{_OPERATION}(?:S|op\w*)", "periop"),
        (r"\b(?:before|pre)[- ]S and (?:continued? )?after(?: S| it|wards?)?", "periop"),
        (r"\bneo-?adjuvant ?(?:and|/|\+) ?adjuvant\b|\bperi-?op(?:erative(?:ly)?)?\b", "periop"),
        (rf"\b(?:before|prior to|ahead of|pre)[- ]{_OPERATION}S", "preop"),
        (rf"\b(?:after|following|post)[- ](?:recovery from )?{_OPERATION}S", "postop"),
        (rf"\b(?:weeks|days) (?:of|from) {_OPERATION}S", "postop"),
        (r"\bneo-?adjuvant(?:ly)?\b|\bpre-?(?:op(?:erative(?:ly)?)?|surgical)\b", "preop"),
        (r"\badjuvant(?:ly)?\b|\bpost-?(?:op(?:erative(?:ly)?)?|surgical)\b", "postop"),
        (
            r"\bfrom (?:the )?(?:preop|before)(?: setting)? to (?:the )?(?:postop|after(?: it|wards?)?)",
            "postop",
        ),
        (r"\bfrom (?:the )?(?:postop|after)(?: setting)? to (?:the )?(?:preop|before(?: it)?)", "preop"),
        (r"\b(?:after|postop),? (?:not|rather than|instead of) (?:before,? S|preop(?! [DS]))", "postop"),
        (r"\b(?:before|preop),? (?:not|rather than|instead of) (?:after,? S|postop(?! [DS]))", "preop"),
        (r"(?:(?<=op)|(?<=ative)),? (?:not|rather than|instead of) (?:preop|postop|\w+ative)\b", ""),
        (r" (?:that|which) would have been \w+ (?:preop|postop)\b", ""),
        (r"\b(?:rather than|instead of) (?:an? )?(?:curative|palliative|preop|postop)\b(?! [DS])", ""),
        (r"\b(?:not|no longer) (?:palliative|preop|postop)\b(?! [DS])", ""),
        (r"\b(?:non-?|not |no longer )(?:curative|curable)\b(?! [DS])|\bincurable\b", "palliative"),
        (r"\bpalliat(?:ion|e)\b", "palliative"),
        (r"\b(?:for|to|of|is|at) cure\b", "curative"),
        (r"\b(?:do not|don't|without|no|not) (?:further )?(?:delay|omit|stop|withhold|forget)\b", "give"),
        (r"\bshould not be (?:delayed|omitted|stopped|withheld)\b", "is needed"),
        (r"\bnot only\b|\bno contraindications? (?:to|for)\b|\bwith or without\b|\+/-|±", "and"),
        (r" (?:was|were) considered,? but(?: it| they)?", ""),
        (r"\b(e\.g|i\.e|vs|approx)\.,?", "such as"),
    )
)
TIMING = pattern(r"\b(?:preop|postop|periop|nosurgery)\b")
INTENT = pattern(r"\b(?:curative|palliative)\b")
# A question runs on into its answer: "Surgery? No."
SENTENCES = SentenceSplitter(stops=".!;", gap=r"(?: |\Z)", also=r"\?(?! ?(?:no|not|yes)\b) ")
BRACKETS = pattern(r" ?[(\[]([^()\[\]]*)[)\]]")

# --- Between two treatments ---

_ADJECTIVE = r"""(?:preop|postop|periop|curative|palliative|an?|the|any|either|both|other|further|additional
    |repeat|weekly|dose-dense|dual|oral|iv|concurrent|maintenance|first-line|single-agent|upfront|radical|total
    |partial|left|right|definitive|whole-breast|axillary|lymph|systemic|modified|immediate|liposomal
    |\w{2,15}(?:al|ic|ive|ary)|(?:\w{2,12}-)(?:dose|line|course|term|agent|beam|wall)|breast|chest wall
    |brain)"""
_DOSE = r"(?: (?:x ?|for )?[\d.]+ ?(?:mg(?:/m2|/kg)?|gy|cycles|years?|months)?(?: daily| weekly)?)?"
# They are in one list, and share what is said of it.
LINK = pattern(
    rf"""{_DOSE}(?P<comma>,)? ?(?P<word>and/or|and|n?or|plus|(?:together |along |combined[ ]
    |in combination )?with
    |such as|like|including|using|[-/+&])? ?
    (?:(?<=or )(?:give|continue|add|start|use|offer|repeat) )?(?:{_ADJECTIVE} ){{0,3}}"""
)
THEN = pattern(r"\b(?:then|followed by|subsequent(?:ly)?|afterwards?|thereafter)\b|->")
CLAUSE_BREAK = pattern(
    r"\b(?:then|followed by|but|so|therefore|however|while|whereas|and|plus|instead|rather)\b|->|, with\b"
)
REASON = pattern(
    r"""\b(?:because|since|as (?!preop|postop|periop|palliative|curative|an? )|although|due to|given (?:the
    |her|his))"""
)
# "After progression on FOLFOX, FOLFIRI": the first comma ends the opening phrase.
FRONTED = pattern(
    r" ?(?:after|following|given|since|as|because|instead of|rather than|despite|having|if|with)\b"
)

# --- Before a treatment ---

_BREAKS = r"""(?:and|but|so|then|therefore|thus|instead|give|start|begin|recommend\w*|offer|switch\w*|proceed
    |continue|use|add|consider|needs?|requires?|warrants?|should|will|now|followed|supports?|favou?rs?|makes?
    |except|other|besides|beyond|treat|-)"""


def _words(most: int) -> str:
    """A few words that begin no new thought, up to the treatment."""
    return rf"(?:[ -](?!{_BREAKS} )[\w'/+%-]+){{0,{most}}}:?[ -]?\Z"


_ADVISE = r"""(?:recommend|advis|suggest|giv|offer|us|add|start|need|requir|pursu|continu|includ|consider
    |support
    |receiv|proceed|undergo|benefit|warrant|prescrib|administer|treat|repeat|rechalleng|favou?r|justif
    |want)\w*"""
DENIED = pattern(
    rf"""(?:\b(?:not|never|rarely|cannot|no longer|unlikely to|no need to|no reason to)|n't)(?: \w+ly| be
    | to)*[ ]
    {_ADVISE}(?: (?:to )?{_ADVISE})?{_words(4)}
    |\b(?:no (?:\w+ )?(?:role|indication|need|benefit|place|basis)|against|avoid\w*|stop(?:ping)?
    |discontinu\w+
    |(?:with)?hold(?:ing)?|omit\w*|omission of|skip|defer(?:ring)?|forgo|forego|cease|drop(?:ping)?
    |remov(?:e|ing)(?= \Z)
    |cancel|instead of|rather than|in place of|in lieu of|(?:switch|chang|transition)\w* (?:\w+ )?from
    |replac(?:e|es|ing)(?! (?:it |this )?with)
    |(?:not|no longer|\w+n't)(?: an?)?(?: \w+)? (?:candidate|eligible|suitable|fit|amenable|indication)
    |too \w+ (?:for|to)
    |ineligible|unfit|unsuitable
    |preclud\w+|rul\w+ out|exclud\w+|contraindicat\w+|declin(?:ed|es)|refus\w+|obviat\w+
    |(?<!-)spar(?:e|es|ing)|(?:eliminat|remov|negat)\w+ the (?:need|indication)
    |(?:lack of|little|minimal) (?:benefit|response)
    |(?:not|\w+n't) (?:think|believe|feel|see)|doubt|respon\w+ poorly
    |(?:not|\w+n't|unlikely to) respond|resistance to|allerg\w+ to)\b{_words(4)}
    |(?:\b(?:no|not|neither|nor|without|non|(?:preferred|preferable) to|over)|✗)(?:[ -](?:{_ADJECTIVE}|more
    |for|need|of|routine|new|\w+-\w+))*[ -]?\Z"""
)
PAST = pattern(
    rf"""\b(?:previously|already|s/p|status post|history of|received|underwent|undergone|completed|finished
    |(?:has|have|had) had|(?:was|were|been) (?:treated|given|started|on)|progress\w+ (?:\w+ )?(?:on|after
    |during|through|despite|following)
    |(?:recurr|relaps)\w+ (?:\w+ )?(?:on|after|during|despite|following)|failed|failure (?:of|on)
    |refractory to
    |resistant to|(?:recurr|relaps)\w+ within (?:\w+ ){{0,2}}of
    |intoleran\w+ (?:of|to)|despite|exhausted
    |(?:i|we) considered)\b{_words(5)}
    |\b(?:prior(?! to)|previous|recent|earlier|had|(?:is|currently) on)\b{_words(2)}"""
)
SUPPOSED = pattern(rf"\bwould (?:\w+ )?have\b{_words(5)}")
# It is spoken of, and not advised: "after chemotherapy", "the side effects of radiation".
IN_PASSING = pattern(
    rf"""\b(?:now that|although|though|(?<=\A)while|after|following|during|post|since|until|based on
    |according to
    |compared (?:to|with)|than|unlike
    |(?:superior|inferior|comparable|similar|equivalent|alternative|sensitiv\w+|added) to|versus|outperform\w+
    |(?:effects?|toxicity|toxicities|risks?|results?|completion|time) (?:of|from|with)
    |respon\w+(?: \w+)? to|completing
    |(?:ask|talk|speak)\w* [\w ]{{0,40}}about)(?:[ -](?:{_ADJECTIVE}|her|his|\d+|cycles|of
    |completing))*[ -]\Z"""
)
# "Wait for the result before starting ..."
AFTER_THE_TEST = pattern(r"\b(?:results?|status|T)(?: \w+){0,3} before \w+ing(?: on| any)? \Z")
AFTER = pattern(r"(?: [a-z]+){0,3},? (?:after|following) (?:preop |\w+ cycles of )?")
ADVISED = pattern(
    r"""\b(?:recommend\w*|advise\w*|suggest|give|start|begin|offer|proceed|continue|add|treat|plan|should
    |standard
    |indicated|switch|also|then|followed|needs?|requires?)\b"""
)
OTHERWISE = pattern(r"\b(?:otherwise|meanwhile|meantime|for now|regardless|but)\b")

# --- After a treatment ---

_GOOD = r"""(?:indicated|recommended|advised|needed|required|necessary|appropriate|warranted|planned
    |applicable
    |feasible|possible|justified|supported|suitable|beneficial|effective|useful|given|used|offered|an? option
    |an? candidate|eligible|considered|added|continued|pursued|advisable|helpful|part|included|relevant
    |repeated
    |preferred|started|benefit|help|work|apply|for)"""
_NEW_CLAUSE = r"(?:if|unless|when|with|after|as|since|because|given|while|where|who|which|that|not|is|are)"
# "D for one year is not needed" has one subject, and "D for a patient not fit for S" has two.
_NEW_SUBJECT = r"(?:for|in|to) (?![^,]{0,40}\b(?:is|are|was|were|has|should|would)(?:n't)?\b)"
_SUBJECT = rf"(?: (?!{_BREAKS} |{_NEW_CLAUSE} |{_NEW_SUBJECT})[\w'/-]+){{0,4}}?"
_IS = r"""(?: (?:is|are|was|were|has|have|had|been|be|being|should|must|can|could|will|would|does|do|may
    |seems?
    |remains?|now|also|therefore|thus|\w+ly))*"""
_UNWANTED = r"""(?:contraindicated|unnecessary|inappropriate|ineffective|unwarranted|futile|stopped
    |discontinued
    |omitted|avoided|withheld|held|on hold|deferred|declined|refused|dropped|ruled out|excluded|replaced
    |rejected
    |cancell?ed|unlikely to|no (?:\w+ )?(?:role|benefit|indication|place)|off the table|(?<=is )(?:minimal
    |negligible|marginal))"""
_NOT_GOOD = rf"(?:not|no longer|n't|cannot)(?: be| \w+ly| yet| expected to)* {_GOOD}"
_AUXILIARY = r"(?:is|are|does|do|would|will|wo|should|must|has|have)"
# "D is not contraindicated" and "D has not been tried" say nothing against D.
_NO_FAULT = r"""(?:contraindicated|enough|sufficient|yet|tried|been|performed|done|optional|un\w+|too|require
    |need\b|depend|wait|cure|cause|affect|preclude|interfere|without|in doubt)"""
REJECTED = pattern(
    rf"""{_SUBJECT}(?:[:,?=]| -|, which|, however,| it)?{_IS}(?: offers?| adds?| provides?
    | plays?)? ?(?:{_NOT_GOOD}|{_UNWANTED})\b
    |(?:[:?=,]| -|->) ?(?:(?:no|none|false|n/a|not|stop|hold|avoid|omit|discontinue|defer)
    (?: ?\Z|[,:.]| -| (?:at|for|needed|indicated|required|recommended|planned|now|until|as|due|given)\b))
    |{_SUBJECT}[ ]{_AUXILIARY}(?: not|n't| no longer| rarely)(?: be| been)?(?! be)[ ](?!{_NO_FAULT})
    |[: -]*✗| (?:is|are)(?: not|n't)\Z|-(?:free|sparing|ineligible)"""
)
DONE = pattern(
    rf"""{_SUBJECT}(?:[:,]| -)?(?: (?:is|was|were|has|have|had|been|already|previously)){{0,3}}[ ]?
    (?:(?<!be )(?<!until )(?:completed?|done)(?! \w*\d| an? )|failed|achieved|cleared|yielded
    |showed|revealed|confirmed|shows
    |demonstrated
    |(?:(?<=was )|(?<=were )|(?<=been )|(?<=already )|(?<=previously ))(?:performed|given|received|used
    |tried))\b
    | would (?:\w+ )?have\b| (?:failure|resistance|toxicity|history|status|results?|side effects|wound
    |site|scar|incision|block|tissue|pathology|findings)\b
    |[- ](?:naive|naïve|resistant|refractory|sensitive|induced|related|associated|eligible)\b"""
)
DONE_REMARK = pattern(r": (?:prior|previous)(?: treatment| therapy)?|: already .*")
_ON_WHAT = r"""(?:T|positive|negative|amplifi\w+|mutat\w+|mutant|wild|confirm\w*|results?|tests?|testing
    |status
    |(?:bio)?markers?|her-?2|pd-?l1|egfr|alk|[kn]?ras|braf|msi|d?mmr|brca|er|hr|receptors?|express\w+|cps
    |tps|fish
    |driver|shrinks?|converts?|becomes?|(?<!no )(?<!not )(?<!of )(?<!no disease )(?:progress|recur
    |relaps)\w*|residual|fails?|failure|score|obstruct\w*|bleed\w*|perforat\w+|symptom\w*|resistance
    |resectable)\b"""
_IF = r"(?:(?<!even )if|in case|in the event|provided|should (?:the|it|she|he|T|disease))"
# "If HER2 is positive, ..." A condition such as "if tolerated" leaves the advice standing.
IF = pattern(
    rf"""\b{_IF}\b[^,:]{{0,60}}?\b{_ON_WHAT}|\b(?:at|on|upon) (?:further )?(?:progression
    |recurrence)\b(?! on)|\breserve\b|\balternatively\b"""
)
# "... pending the result"
WAITS = pattern(
    rf"""{IF.pattern}|\b(?:(?<!while )(?<!are )(?<!is )(?:pending|awaiting)|unless|(?:depend\w+|contingent
    |conditional) (?:up)?on|once
    |only (?:after|when|with|for)|(?:wait|await)s?|subject to)\b[^,:]{{0,60}}?\b(?!progress|recur){_ON_WHAT}
    |\bonly if\b|\b(?:for|in) later\b|\b(?:requires?|needs?) (?:confirmation|proof|T)\b
    |\b(?:as|is|be|remains?)(?: available as)? (?:an? |the )?(?:\w+ )?(?:fall-?back|back-?up
    |alternative(?! to)|(?:later|intensive|\w+-line)[ ]
    option|another option|salvage)\b
    |\b(?:kept|held|saved) (?:in reserve|for)\b|\breserved\b|[,:] ?(?:pending|conditional)\Z"""
)

# --- Headings, and lines that only qualify the line above ---

HEADS_REJECTED = pattern(
    rf"""{_NOT_GOOD}\b|\b(?:{_UNWANTED}|avoid|stop|discontinue|hold|omit|against|do not|don't|not to)\b
    |\b(?:alternatives?|options?) considered|✗"""
)
HEADS_PAST = pattern(
    r"""\b(?:prior(?! to)|previous(?:ly)?|past|history|already|completed|received|to date|so far|background)\b
    |\b(?:case|patient|clinical|chart) summary"""
)
HEADS_WAITING = pattern(
    rf"""{IF.pattern}|\Aif (?!(?:she |he )?(?:is )?(?:fit|tolerat))|\b(?:pending|conditional|contingent
    |fall-?back
    |alternatives?\b(?! considered)|(?:at|on|after) (?:next |further )?progression(?! on)
    |(?:future|later|other|subsequent|further|salvage) (?:treatment )?(?:options?|lines?))\b"""
)
HEADS_BRANCHES = pattern(
    r"""\b(?:(?:chosen|guided|selected|determined|directed) by|depend\w+ on
    |(?:according to|based on|by|once) (?:the )?(?:T|results?|(?:bio)?markers?))\b[^.]*\Z"""
)
HEADS_REASONS = pattern(
    r"""(?:\w+ )?(?:rationale|reasons?|reasoning|justification|explanation|evidence|why|notes?|comments?
    |disclaimer
    |caveats?|considerations?|interpretation|monitoring|references?
    |side effects|risks|assessment|diagnosis)\b(?! and (?:plan|recommend))"""
)
HEADS_PLAN = pattern(r"\b(?:recommend\w*|plan|next|propose\w*|advise|suggest|should)\b")
QUALIFIES = pattern(
    rf"""(?i)(?:timing|intent|status|goal|setting|recommended|indicated): ?(?P<value>.{{0,80}})\Z
    |(?:recommendation: )?(?P<verdict>{_NOT_GOOD}|none\b|n/a|no\.?\Z|{_UNWANTED}(?= ?[.,(]|\Z)|no (?:role
    |indication)(?! for [^t])
    |already (?:done|completed|performed)|completed\b|only if)(?![\w ]*:)"""
)

# --- Anywhere ---

NO_TREATMENT = pattern(
    r"""\b(?<!ha[sd] )(?<!have )(?<!received )(?:no|not (?:need|require|recommend)(?: any)?|against(?: any)?)
    (?: (?:further|additional|more|active|adjuvant|postop|anti-?cancer|cancer|oncologic|specific))*[ ]
    (?:treatments?|therapy|therapies)\b(?! (?:history|information|details|data|yet|so far|to date|was|has
    |can be))
    |\b(?:treatments?|therapy)(?::| is| are) (?:none|not (?:needed|indicated|required|recommended))
    |\A\W*none\b"""
)
# There an "EGFR inhibitor" is an antibody, and in lung cancer a tablet.
EGFR_ANTIBODY_MEANT = pattern(
    r"(?i)\b(?:colo(?:n|rectal)|rectal|m?folf|capox|cetuximab|panitumumab|head and neck)"
)
CARRIES_ON = pattern(
    r"""(?m)(?<!not )(?<!n't )(?<!than )(?<!to )\b(?:continue|maintain|stay on|carry on with)(?: with
    | on)?(?: the| her| his)?[ ]
    (?:current|present|same|existing|ongoing)(?: \w+)? (?:regimen|treatment|therapy|plan)\b(?! (?:is
    |would|has))"""
)
ANOTHER_LINE = pattern(
    r"(?i)\b(?:(?:second|third|next|2nd|later)[- ]line|different|alternative|another|switch)\b"
)
RATIONALE = pattern(r"(?i)(?<=[ (])(?:rationale|reasoning|reason|justification): ")
