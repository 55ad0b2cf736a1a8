"""The English by which a reply puts a level forward, doubts it or denies it. All in lower case."""

from twinchart.text.prose import pattern
from twinchart.text.sentences import SentenceSplitter

SCALE_NAME = r"(?:esi|[cjkt]tas|ats|mts|emergency severity index)"
LABEL = rf"(?:{SCALE_NAME}|triage|acuity|answer|level|score|category|classification|rating|priority|urgency)"


# --- Between two mentions ---

_GLOSS = r"(?: \([a-z -]{1,25}\))?"
# "2 or 3", "2-3", "2, 3"
OR = pattern(
    rf"""{_GLOSS}(?: ?[-/,] ?| |,? \(?(?:or|to|and|nor|vs\.?|versus|and/or)[ ]
    (?:(?:an?|even|possibly|maybe|perhaps) )*)"""
)
# "3, but possibly 2"
OR_MAYBE = pattern(
    rf"""{_GLOSS}[,;]? (?:- |\()?(?:(?:but|though|although|or|it|this) )*
    (?:possibly|maybe|perhaps|potentially|borderline|bordering on|closer to|(?:could|might|may)(?: also)? be)
    (?: even)?(?: an?)? """
)
_WITHDRAWN = r"""(?:\n|[.?!,] |- |\(|\b(?:but|oh|hmm|no) )(?:wait(?:[,.!:]| -| no)|(?<!, )actually
    |correction(?! of)
    |sorry,|oops|whoops|hold on|hang on|(?:my )?apologies|never ?mind|err?,
    |(?:edit(?:ed)?|updated?|erratum|amend(?:ed|ment)|revis(?:ed|ion)|corrected)(?: \d)?(?::| -|\)|\n))
    |\b(?:on (?:second thoughts?|reflection)|i meant\b|(?:scratch|strike|ignore|disregard|forget) (?:that|the
    [ ]above|my)|my (?:mistake|error|bad)|i was (?:wrong|mistaken)|make that|i take (?:that|it) back|typo\b
    |i (?:mis(?:read|sed|counted|spoke|judged)|overlooked|forgot|retract|withdraw)|chang\w+ my (?:mind|answer)
    |let me (?:reconsider|correct|revise))"""
# "Wait,", "Edit:", "I misread"
WITHDRAWN = pattern(_WITHDRAWN)
# These, or a second look that may change nothing
CORRECTION = pattern(
    rf"""{_WITHDRAWN}|, actually|\b(?:i mean\b|reconsidering
    |(?:let me|after|on|upon) (?:further |closer )?(?:re-?consider|re-?evaluat|correct|revis
    |review(?! of))
    |(?:revised|corrected) (?:answer|esi|level|triage(?! score)))|(?:\.\.\.|,) ?no(?:,| wait)"""
)
# "Sorry, I meant 3"
CORRECTION_ENDS = pattern(r"\b(?:wait|actually|correction|sorry|oops|meant?|that|no|thought)\W{1,4}\Z")


# --- Before a mention ---

# A denial or a doubt reaches no further than a semicolon or a "but".
SENTENCES = SentenceSplitter(stops=".!?;", gap=" ", also=r"\b(?:but|however)\b")
CLAUSE_BREAK = pattern(
    r"[,:()=]| - |->|\b(?:so|and|thus|hence|therefore|making|placing|which|because|since|while|whereas)\b"
)
# "If she worsens, ESI 2"
SUPPOSED = pattern(
    r"""\b(?:if(?! i (?:had|have|must|were))|unless|whether|in case|when(?! (?:consider|all)))\b
    |(?:^ ?|\()(?:should|were|had|(?:in order )?to (?:be|qualify|meet)) |(?:^|,) ?(?:otherwise|else)\b
    (?! (?:healthy|well|stable|normal))"""
)
INFERENCE = pattern(r"(?<!if )\b(?:so|therefore|thus|hence)\b")
# "Cannot wait" and "no resources" are reasons for a level, and deny none.
_NO_REASON = r"(?! (?:safely )?wait| (?:need|require) (?:any )?resources)"
# "does not meet ESI 2", "rather than ESI 2"
DENIED = pattern(
    rf"""\b(?:(?:not|cannot){_NO_REASON}|never|neither|nor|unlikely|unlike|instead of|against
    |insufficient|fails?|short of
    |rul(?:e|es|ed|ing) out|exclud\w+|preclud\w+|too \w+ (?:for|to)|nothing|none|lacks?
    |doubt(?<!no doubt)|(?:hard|difficult) to|avoid\w*)\b|n't\b{_NO_REASON}
    |(?<!with )\b(?:no|without)\b(?!(?: \w+)? resources)
    |\b(?:than|from|over|below|above|beyond|non|less|semi|compared (?:to|with)|opposed to)(?: an?| the)? \Z"""
)
# An example, a step's heading, or someone else's answer
SET_ASIDE = pattern(
    r"""(?:\b(?:ruled out|excluded|rejected|not|alternatives?(?: \w+)?|considered|example|format)[:,]
    |\b(?:e\.g\.|such as|for example|for instance),?
    |\b(?:step [a-d\d]|decision point [a-d]|check(?:ing)?(?: for)?|assess(?:ing)? for|evaluat\w+ for)
    |\b(?:nurse|previous\w*|prior|last visit|you)\b(?: \w+){0,2} (?:assigned|gave|said|triaged|was|rated)
    (?: \w+){0,2}|\b(?:some|others?|many)(?: \w+){0,2} (?:would|will|might|may)(?: \w+){1,4}
    |\b(?:previous|prior|nurse's|alternative|second choice)(?: \w+){0,2}:?) \(?\Z"""
)
# "could be ESI 2"
DOUBTED = pattern(
    r"""\b(?:could|might|may(?! be (?:\w+ly )?(?:classif|categor|assign|triag))|maybe|possibl[ey]
    |perhaps|potential(?:ly)?|argu\w+|tempt\w+|at least|at most|minimum
    |borderline|(?<!would )(?<!'d )(?<!i )consider(?:ation|ing(?! (?:the|her|his|their|all)))?
    |(?:i|we)(?: \w+)? considered)\b"""
)
# "At first glance ESI 2": the reply is about to say otherwise.
FIRST_IMPRESSION = pattern(
    r"""\b(?:at first\b|(?:first|initial|quick|surface) (?:glance|sight|blush|look|read|pass|thought
    |impression|instinct|reaction|guess|inclination)|on (?:the (?:surface|face of it)|paper)|at face value
    |superficially|ostensibly|naively|my (?:gut|instinct)|(?:i|one would|you'd|you would) (?:\w+ly |first )?
    (?:thought|think(?<!i think)(?<!ly think))|starting point)"""
)
_PERSON = r"""(?:nurses?|rn|doctor|dr|physician|clinician|provider|gp|resident|intern|attending|student
    |colleague|staff|team|ems|emt|paramedics?|medics?|crew|dispatch\w*|handler|desk|reception\w*|mother|father
    |parents?|family(?! history)|wife|husband|daughter|son|caller|computer|software|app)"""
_PARTY = rf"""(?:{_PERSON}|nursing|registration|intake|someone|others|they|you|referr\w+|hospital|clinic
    |chart|record|note|form|ehr|emr)"""
# "The nurse, who saw her briefly, rates this ESI 4", "According to the nurse, this is ESI 4"
OTHER_SUBJECT = pattern(
    rf"""\A[ ,]*(?:(?:according to|per)(?: the| an?)?|the|an?|my|our|her|his) (?:\w+ ){{0,2}}{_PERSON}\b
    (?!'s (?:note|report|record|observation|finding))(?!.*\b(?:i|we|should|must|making|which|and)\b)"""
)
_REPORTS = r"""(?:[a-z]{2,}ed(?<!eed)(?<!provided)|said|says|gave|put|had|has (?:it|her|him|this|them)|wrote
    |chose|thought|felt|thinks|believes|feels|wants|lists|shows|reads|states|calls|insists|claims)"""
# "The nurse recorded this as ESI 4", "Nurse: ESI 4", "Documented level: 4"
ATTRIBUTED = pattern(
    rf"""(?:\b{_PARTY}(?: (?:\w+ly|has|had|who|on \w+|at \w+))* {_REPORTS}\b
    (?: (?:this|it|her|him|them|the|an?|patient|case|as|at|to|in|down|up|that|was|is|s?he|be|for|of
    |{LABEL}))*:?
    |\b{_PARTY}(?:'s?(?: \w+)?(?: {LABEL})*(?: is| was|:)(?: an?)?|(?<!note)(?: {LABEL})*:)
    |(?<!patient)(?<!it)(?<!that)(?<!here)'s (?:answer|call|view|opinion|choice|guess)(?: is| was|:)(?: an?)?
    |\b(?:documented|recorded|charted|listed|logged|original|previous|prior|existing)
    (?: {LABEL})+(?: is| was|:)?
    |\b(?:was|were|been) (?:\w+ly )?(?:recorded|logged|charted|documented|listed|entered|marked|tagged)
    (?: as| at)?(?: an?)?) \(?\Z"""
)
# Anyone else in the sentence, the past, or mere appearance: the level may not be the reply's last word.
TENTATIVE = pattern(
    rf"""\b(?:{_PARTY}|according to|was|were|came|arrived|(?<!is )(?<!be ){_REPORTS} (?:\w+ )?as
    |looks?|sounds?|seems?
    |appears?|obvious|so far|technically|by resources)\b"""
)
SPEAKER = pattern(r"\b(?:i|we|my|our|should|must)\b")
MAIN_VERB = pattern(r"(?<!ly) (?:makes|warrants|places|puts)\b")
TOPIC_RAISED = pattern(
    r"\b(?:let's|let me|start(?:ing)? with|begin with|look(?:ing)? at|think about|ranges?)\b"
)
PROVISIONAL = pattern(r"\b(?:initial(?:ly)?|at first|preliminary|provisional|normally|ordinarily|alone)\b")
# Said of patients in general, not of this one
GENERAL = pattern(r"^(?!.*\bthis\b).*\b(?:often|typically|usually|generally|commonly|patients|those)\b")
_ADVERB = r"(?:\w+ly|best|most|more|still|now|also|then|therefore|thus|indeed)"
_FILLER = rf"(?: (?:{_ADVERB}|an?|the))*"
_IS = rf"(?:(?:'s| is| are| remains| (?:would|should|will|must) (?:{_ADVERB} )?be| (?:appears|seems) to be))"
_PATIENT = r"""(?:(?:this|the) (?:[\w-]+ ){0,3}?(?:patient|case|presentation|child|man|woman|one)
    |patient|this|it|her|him|them)"""
# What may precede a label of the answer. Any other word makes it another thing's: "pain level"
_OWN = (
    r"(?:^|[^a-z ] ?|\b(?:the|an?|my|our|his|her|their|this|so|and|but|thus|therefore|patient|patient's|final"
    r"|correct|appropriate|best|likely|overall|recommended|suggested|assigned|predicted|estimated|proposed"
    r"|revised|corrected|updated|initial|preliminary|emergency|clinical|ed) )"
)
_SURE_HEADING = rf"(?:{SCALE_NAME}|triage|acuity|answer)"
_HEADING = (
    rf"(?:{LABEL}|conclusion|decision|verdict|result|assessment|assignment|recommendation|prediction|response"
    r"|output|determination|designation|disposition|choice|label|severity|grade|assigned|correction|final"
    r"|estimate|guess)"
)
_HEADING_TAIL = rf"(?: {_HEADING}| v\d| number| value)*(?: ?\([^()\n]{{1,60}}\)(?: {_HEADING})*)?"
# "ESI level: 3", "The answer is 3"
LABELLED = pattern(
    rf"""(?:(?:{_OWN}{_HEADING}|\b{_SURE_HEADING}){_HEADING_TAIL}
    (?: (?:for|of|in|to) {_PATIENT}| here| (?:that )?i would \w+(?: to)?(?: {_PATIENT})?| recommended| 1-5)?
    |\b{_SURE_HEADING}{_HEADING_TAIL} (?:for|of) (?:an?|the|this) [^.:\n]{{1,100}}?(?={_IS}))
    (?:(?:{_IS}{_FILLER})?(?::| ?=| -| ->)\s?|{_IS}{_FILLER}\s|\n| \()(?:an? |\()?\Z"""
)
# These also head a pain score or a count of resources, so they yield to any surer label.
LOOSE_LABEL = pattern(r"(?:^|[^a-z ] ?)(?:score|severity|rating|grade|result|response|assessment):\s?\Z")
# "I would give her a 3", "classified as ESI 3"
ASSIGNED = pattern(
    rf"""\b(?:(?:assign|classif|categori[sz]|triag|recommend|designat|select|choos|chose|pick)\w*
    |go(?:ing)? with
    |(?:i|we|i'd|i'll)(?: \w+){{0,2}} (?:say|give|rate|score|put|place|call|make|consider|suggest|label
    |assess|keep)
    |(?:be|is) (?:rated|given|scored|placed|considered|assessed)|settle on|(?:stick|stay)(?:ing)? with
    |(?:patient|this|s?he) (?:gets|receives|scores)
    |lean(?:ing)? towards?)(?: (?:to )?{_PATIENT}(?:'s)?| his| their| the)?(?: {LABEL})*
    (?: (?:as|at|to|in|into|under|with|is))?{_FILLER}(?: {LABEL}(?: {LABEL})* of)?:?\s\Z"""
)
# "Therefore ESI 3", "The patient is ESI 3"
CONCLUDED = pattern(
    rf"""\b(?:(?:so|therefore|thus|hence|overall|in (?:conclusion|summary)|ultimately)[,:]?
    |(?:patient|case|presentation|this|it|s?he|they|that){_IS}|(?:making|makes) {_PATIENT}){_FILLER}:?\s\Z"""
)
# "consistent with ESI 3"
SUPPORTED = pattern(
    rf"""(?:\b(?:is|be|meets?|meeting|fits?|warrant\w*|support\w*|suggest\w*|indicat\w+|justif\w+
    |qualif\w+|needs
    |(?:consistent|aligns?|aligning) with|correspond\w* to|points? to|(?:falls?|plac\w+ \w+(?: \w+)?)[ ]
    (?:under|in|into|at)
    |appropriate for|likely|probably|like|but)(?: (?:as|for|(?:the )?criteria (?:for|of)))?|->){_FILLER} \Z"""
)
FINAL = pattern(r"\bfinal\b(?: [\w()]+){0,6}(?:[:=]| -)?\s(?:(?:an?|esi:|level:|esi level:) )*\Z")
_MOVE = r"(?:(?:up|down)-?(?:grad|triag)|escalat|revis|chang|bump|rais|mov|elevat|push)"
_MOVE_TO = rf"(?: {_PATIENT}| (?:the|my) \w+)?(?: up)?(?: from [\w -]{{1,14}})? to(?: an?)? \Z"
# "upgrade to ESI 2", which may be advice for later
MOVED = pattern(rf"\b{_MOVE}(?:e|es|s|ed|ing)?{_MOVE_TO}")
# "I upgrade her to ESI 2"
MOVED_NOW = pattern(
    rf"""\b(?:(?:i|we|i'd|i'll|i'm|is|so|therefore|(?:should|must) be)(?: (?:will|would|am|{_ADVERB}))*
    [ ]{_MOVE}\w*|{_MOVE}e?s){_MOVE_TO}"""
)
CONTINGENT = pattern(
    r"""\b(?:if|any|threshold|prepared|ready|as needed|worsen\w*|deteriorat\w+|develop\w*
    |(?<!i )(?<!we )would)\b"""
)
# After an answer: "With a fever, this would be ESI 2".
IN_ANOTHER_CASE = pattern(
    rf"""(?:[.;] |\n)(?:(?!\b(?:so|therefore|thus|hence|however|but|final|answer)\b)[^.;\n])*
    \b(?:would be|makes? {_PATIENT})(?: an?)? \Z"""
)
# "Two resources, so 3": the count has been given, so this number is the level.
AFTER_COUNT = pattern(r"\b(?:no|one|two|three|\d) (?:or more )?resources?,? (?:so|hence|thus|therefore),? \Z")
# A number that belongs to something else: "pain is 4", "type 2", "labs (1)"
COUNTED = pattern(
    r"""\b(?:(?:pain|resources?|count|total|aged?|gcs|confidence|lactate|temp\w*|pupils?|score
    |q?sofa|[mnp]?ews2?|apgar|[a-z]{3,}(?:ium|ine|ose|nin|bin|ein)(?<!choose)(?<!suppose)(?<!determine))
    (?: (?:is|was|are|of|at|an?|only|just|about|around|rated|score|level|needed|expected|anticipated|required
    |mild|moderate|comes to))*
    |type|stage|grade|class|step|phase|day|week|digit|finger|toe|rib|lead|zone|bed|room|bay|point|version|v
    |question|option|gravida|para|x|times|oriented|needs?|requires?|uses?|least|within|every|top|these|those
    |all|both|\d+ (?:to|or|of|in|and)|(?:an? \w+|one) or)[ -]\Z|\d-\Z|[a-z] \(\Z"""
)
# A field or a question of a checklist, and not a clause that leads up to a level
OTHER_HEADING = pattern(
    r"""(?:\?\)?(?: -| ->)?|\b(?:pain|resources?)\b[^.\n]*[:=]
    |(?:\A|[\n.,;(])(?:(?!\b(?:the|i|my|with|after|given|now|on|considering)\b)[^\n.,;(])*
    (?:\([^()\n]*\))?[:=])
    \s?\Z"""
)
# "Since he is not breathing it's ESI 1": the denial may end with the reason.
AFTER_REASON = pattern(
    r"\b(?:since|because|as|given|with)\b[^,.;\n]* (?:it's|s?he's|(?:it|this|s?he) is)(?: an?| the)? \Z"
)
OWN_HEADING = pattern(
    rf"""(?:\b(?:my(?: \w+){{1,2}}|mine|me|instead|rather|better|really|reality|then|so|but|however|p\.?s\.?
    |addendum|note|response|{_PARTY}|(?:real|true|actual|right|new) \w+
    |(?:my|right|correct) \w+ is))[:=]\s?\Z"""
)
# "One" and "second" are mostly no levels.
LEADS_TO_WORD = pattern(
    r"""(?:\A|\n|[.!?;,:] | - |\b(?:an?|to|so|it|her|him|them|at|as|with|be|is|it's|say|but
    |level|\w+ly) )\Z"""
)
# "1 - stable", with another such line before or after it
LIST_BEFORE = pattern(r"(?:\A|\n)\d - [^\n]*\n\Z")
LIST_AFTER = pattern(r" - [^\n]*\n\d - |\) [a-z][^\n]*\d\) [a-z]")
# "1 is the highest acuity"
ON_A_SCALE = pattern(
    r"\bscale\b|\d (?:is|being) (?:the )?(?:high|low|most|least)(?:est)? (?!appr|like|fit|suit)|\bof the high"
)
ADVISED = pattern(
    r"\b(?:seek\w*|continu\w+|try|use|visit|avoid\w*|go to|with|of|for|in|and|at|the)(?: an?| the)? \Z"
)
ARTICLE = pattern(r"\b(?:an?|it's|it is|i'd say) \Z")
OPENING_PHRASE = pattern(
    r"""(?:based on|given|from) [a-z ]+, |(?:probably|likely|i think|i'd say|it's|it is|a:|assistant:) """
)
LEADS = pattern(r"(?:\A|\n|[.!?;] )(?:[✓✗] |\()?\Z")


# --- After a mention ---

_TOPIC = rf"""{_GLOSS}(?: (?:criteria|criterion|requirements?|threshold|status|classification
    |designation|features|care))?"""
# "ESI 2 is not met"
REJECTED = pattern(
    rf"""\)?{_TOPIC}(?:(?: (?:is|are|was|were|would|does|do|can|has|have|seems?|should|will)
    (?: be| been)?(?: {_ADVERB})?
    (?:n't|'t| ?not| too| less| over| under| in(?:appropriate|sufficient|correct)| wrong| unnecessary
    | considered| excessive| unsafe| dangerous| risky| inadequate))
    | would (?!(?:\w+ly |best )?(?:be|fit|apply|seem|appear))
    |(?::| -|,)?(?: \(| )(?:(?:is|are|was|were|can be|has been|criteria|very|also|\w+ly) ){{0,3}}
    (?:ruled out|excluded|unlikely|rejected|n/a|✗
    |false|not (?:met|appl|indicated|warranted|needed(?= here)|appropriate|justified|satisfied|supported))
    |(?::| -| ->| \() ?(?:does(?: not|n't) (?:apply|meet|fit)))"""
)
# "ESI 1 requires ..."
DEFINED = pattern(
    rf"""(?: and \d)?{_TOPIC}(?: (?:would |\w+ly )?(?:requires?|means|needs?|includes?|involves?|covers|refers
    |denotes|implies|applies (?:to|when)
    |(?:is|are)(?: \w+ly)? (?:reserved|defined|for|used|when|assigned (?:to|when|for) (?!th))|patients
    |cases|being
    |criteria(?=:)|(?:is|would be)(?: more)? appropriate (?:for|when|in) (?:patients|those|cases))\b| ?= )"""
)
# "ESI 2 only if ..."
IF = pattern(
    rf"""{_TOPIC},? \(?(?:(?:would|could|is|be|apply|more|appropriate|reasonable|warranted|instead
    |\w+ly) )*+(?:if|when|should (?!be))\b"""
)
POSSIBLE = pattern(rf"{_TOPIC} (?:could|might|may|is (?:also )?(?:a )?possib)")
# "ESI 3 or higher", or a hedge whose other half is no mention
OPEN_ENDED = pattern(
    r""" or | and \d\b(?! resources)|(?:[-/]| to )\d\b|[.,]? \(?or (?:an? |esi |level |maybe )*\d|\+|[-/]\Z
    |,? \(?(?:or (?:higher|lower|above|below|more|less|worse)|or\W*\Z|at (?:least|minimum))"""
)
# An item of a checklist: "ESI 2: high risk? No."
_CHECK = r"(?:[^.?\n(]|\([^()\n]{0,40}\)){0,110}?(?:\?\)?\s?(?:-> |- |answer: )?|: | - | -> |\(| (?=[✓✗]))"
CHECKED_NO = pattern(rf"{_CHECK}(?:no(?:$|[\n.,;:)]| [-(])|✗)")
CHECKED_YES = pattern(rf"{_CHECK}(?:(?:yes|met|applies)\b|✓)")
ASKED = pattern(
    rf"{_TOPIC}(?: \w+){{0,2}}\?|(?::| -| \()(?! ?(?:do you|would you|is there any))[^.!\n]{{0,90}}\?"
)
# "ESI 2: not high risk"
DESCRIBED_BY_DENIAL = pattern(rf"{_TOPIC}(?::| -)?\s(?:\w+ ){{0,3}}(?:no(?! resources)|not|doesn't)\b")
# "ESI 3 is appropriate"
ENDORSED = pattern(
    rf"""{_TOPIC} (?:(?:is|seems|appears|would be|are|remains){_FILLER} (?:appropriate|correct|right
    |best|warranted
    |indicated|justified|assigned|recommended|met|suitable|reasonable|fitting|my|answer|likely|level
    |choice|sufficient|needed|required)|fits|applies|it is|does(?=\.))\b"""
)
PREFERRED = pattern(
    rf"{_TOPIC} (?:is|seems|would be)(?: the| a)? (?:more (?:appropriate|accurate|fitting|suitable)|better)\b"
)
QUALIFIED = pattern(r"[^\n]{0,60}?\s(?:but|however)\b")
ENDS_LINE = pattern(rf"{_GLOSS}[.!)]?(?:\n|\Z)")
NAMES_CASE = pattern(
    r" (?:patient|presentation|case|situation|condition|problem|care|triage|at home|and|but|unless)\b"
)
HEADS_ITEM = pattern(r"\Z|[\n:?.]| [-(=✓✗]")
ENDS_PHRASE = pattern(
    r"""\Z|[\n.,;:!)]| [-(]| (?:because|since|as|due|given|based|with|for|rather|instead|not|the|this
    |she|he|they|it|you)\b"""
)


# "..., and I agree"
AGREED = pattern(
    r"[^\n]{0,40}?\b(?:i (?:\w+ly |would )?(?:agree|concur)|(?:which|that) is (?:correct|right|appropriate))"
)
_CONTRAST = (
    r"(?:but|however|yet|though|although|until|except|nevertheless|in (?:fact|reality|truth)|on closer|now)"
)
CONTRAST = pattern(rf"\b{_CONTRAST}\b")
# A sentence that turns against those before it
TURN = pattern(rf"(?:[.;!] |\n){_CONTRAST}\b|, (?:however|though)(?=[,.]|\Z)")
# "This is ESI 2. But ..."
CONTRAST_NEXT = pattern(rf"{_GLOSS}(?: \w+){{0,3}}?(?:[.,;]\s| - | ){_CONTRAST}(?<!now)\b")
# What follows a "but" that leaves the level as it is
CAVEAT = pattern(
    r"""\b(?:if|unless|monitor\w*|re-?assess\w*|re-?evaluat\w+|watch\w*|observ\w+|consult\w*|confirm\w*
    |judge?ment|professional|advice|please|note that|important to|keep in mind|remember
    |not (?:an? )?(?:esi|level)|stable|can (?:safely )?wait|an ai|substitute)\b"""
)
# "I disagree", "which is too low"
DISPUTED = pattern(
    r"""\A[.,]? (?:no[,.]|nope|nah)|\b(?:i (?:\w+ly |would |must )?(?:disagree|dispute|differ
    |overr\w+|reject|(?:don't|do not|can't|cannot)
    [ ](?:agree|accept|think so))|(?:that|this|which|it|s?he|they)(?:'s|'re| is| are| was| seems| would be)
    (?: \w+ly| far| much| an?)? (?:wrong|incorrect|mistaken?|error|too (?:low|high)|not (?:right|correct|it)
    |(?:under|over)-?(?:triag|call|estimat)\w+)
    |(?:that|which) (?:under|over)-?(?:triag|call|estimat|stat)\w+)\b"""
)


# --- Anywhere in a reply ---

UP_TO_A_STOP = pattern(r"[^.!?\n]+")
WHOLE_SENTENCES = SentenceSplitter(gap=" ")
# Advice for a change that has not come
FOR_LATER = pattern(
    r"""\b(?:if|unless|in case|threshold|prepared|ready|as needed|worsen\w*|deteriorat\w+
    |should (?:s?he|they))\b"""
)
# The reply stops in the middle of a sentence.
DANGLING = pattern(r"(?:,|\b(?:the|an?|and|but|however|because|although|though|is|has|of|to|with|which))\Z")

REFUSAL = pattern(
    r"""\bi(?:'m| am)?(?: \w+ly)? (?:(?:can't|can ?not|unable to|not able to)
    (?! (?:decide|choose|tell))|won't|will not|(?:don't|do not) (?:provide|give|offer)
    |(?:must|have to) (?:\w+ly )?(?:decline|refuse)|decline|refuse
    |not (?:allowed|permitted|qualified|comfortable|in a position)
    |not an? (?:doctor|physician|nurse|clinician|medical|licensed|health))
    |\b(?:unable|not able|cannot|can't|not) (?:to )?(?:provide|give|offer|assist|help|comply)\b
    |\bas an ai\b|\bagainst my\b|\bnot (?:be )?appropriate for me\b"""
)
WANTS_MORE = pattern(
    r"\b(?:more|additional|further|enough|insufficient) (?:\w+ )?(?:information|details?|data)\b"
)
