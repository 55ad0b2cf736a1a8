"""What a sentence says of each operation and therapy: proposed, declined, current, finished or failed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twinchart.oncology.facts import Fact
from twinchart.oncology.guidelines import CANCERS
from twinchart.oncology.lexicon import Lexicon
from twinchart.text.prose import words

GIVEN = ("current", "finished", "failed")
NOT_OPERATED = words(
    r"no (?:surgery|operation|resection|\w+ectomy) (?:has|was|had) (?:(?:yet|been) ){0,2}(?:performed|done)"
    r"|(?:not|never) (?:(?:yet|been|surgically) ){0,3}(?:resected|operated(?: on)?)|unresected"
)

_ADJECTIVES = (
    r"(?:(?:\w+-line|(?:neo-?)?adjuvant|palliative|weekly|maintenance|concurrent|definitive|treatment "
    r"with|systemic|oral|modified|perioperative|dose-dense) )*"
)
_CUES = {
    "failed": (
        r"(?:progress|recur|relaps)\w+ (?:\w+ "
        r")?(?:on|during|despite|through|after|following)|failed|refractory to"
    ),
    "declined": r"declin(?:e[ds]?|ing)|refus\w+|turn(?:ed|s) down|against|(?:unfit|ineligible|unsuitable) "
    r"for|preclud\w+"
    r"|(?:not|poor|no longer)(?: \w+){0,2} (?:candidate|fit|amenable|suitable|eligible)|(?:not|n't) "
    r"want|avoid",
    "proposed": r"plan(?:s|ning)?|planned|scheduled|will|await\w+|consider\w*|recommend\w*|refer\w*|candidate"
    r"|discuss\w*|propos\w+"
    r"|offer\w*|eligible|to "
    r"(?:start|begin|follow|receive|undergo|have|decide|review)|should|whether|needs?|advis\w+|due "
    r"(?:for|to start)|before|prior to"
    r"|wish\w*|prefer\w*|wants?|hopes?|keen|may|might|could|would|if|options?|role|benefit|listed|booked"
    r"|consent\w*|fit for|asks?|interested"
    r"|suitable|amenable|start|begin|switch|proceed|education|question|pending|needed|advice|resectable|operable|requires?|deferred|asked|explained|accepts?"
    r"|agree[sd]?|for(?= (?:neo)?adjuvant)",
    "current": r"on(?= "
    rf"{_ADJECTIVES}$)|current(?:ly)?|receiving|taking|takes|continu\w+|started|began|commenced|initiated"
    r"|switched to"
    r"|responding|cycle #?\d+|c\d+(?:d\d+)?|tolerat(?:ing|es)|medications?|undergoing|ongoing",
    "finished": r"s/p|status[ -]post|underwent|undergone|had|received|completed|finished|treated "
    r"with|prior|previous(?:ly)?|earlier"
    r"|history of|stopped|discontinued|post|cycles? of|so far|to date|recover\w+ (?:\w+ "
    r")?from|procedure|operation(?=:)|specimen",
    "after": r"after|following|since",
}
_CUE = re.compile("|".join(rf"\b(?P<{name}>{cue})(?![\w/])" for name, cue in _CUES.items()), re.IGNORECASE)
_NONE_BEFORE = re.compile(r"(?i)(?:\b(?:no|not|never|without|nor)|n't)(?: [\w/-]+){0,5}:? $")
_AFTERWARDS = {
    "none": r"none|not(?! (?:been )?(?:tolerated|completed))|no(?=[.,;]|$)|unknown|na[iï]ve",
    "declined": r"declined|refused|contraindicated|cancell?ed",
    "abandoned": r"abandoned|aborted",
    "proposed": r"planned|scheduled|proposed|recommended|offered|considered|discussed|booked|advised|pending"
    r"|feasible|possible|an option"
    r"|to follow|will|would|could|may|should|next "
    r"(?:week|month)|tomorrow|candidate|consult\w*|referral|clinic|review|opinion",
    "current": r"started|initiated|begun|continue[sd]|ongoing|administered|cycle|since|[\d.]+ ?mg",
    "finished": (
        r"completed|finished|performed|done|stopped|discontinued|ended|given|x ?\d+|(?:\w+ ){2}ago|last "
        r"(?:week|month|year)"
    ),
}
_AFTERWARD = re.compile(
    r"(?i)(?: \(\w+\))?(?: (?:therapy|treatment|chemotherapy|surgery|procedure))?(?:[ :(-]+|, "
    r"(?=(?:finish|complet|start|stopp)ed))"
    r"(?:(?:is|are|was|were|has|have|been|being|now|begun and|then) )*(?:"
    + "|".join(f"(?P<{name}>{cue})" for name, cue in _AFTERWARDS.items())
    + r")\b"
)
_JOINED = re.compile(
    rf"(?i)(?: \(\w+\))?(?:[ ,/+&-]|\b(?:and|or|plus|with|then|followed by|concurrent)\b)*{_ADJECTIVES}"
)
_AGO = re.compile(
    r"(?i)\b(\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten) (week|month|year)s?\w* (?:\w+ "
    r")?(?:ago|earlier)"
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MONTHS_IN = {"week": 0.25, "month": 1, "year": 12}
_RESECTION_FINDING = words(
    r"(?-i:y?p ?T ?[0-4]\w*|R[01]|RESECT)|(?:negative|clear|clean|positive|resection|surgical|tumou?r-free) "
    r"margins?(?! (?:is|are) (?:threat|expect))"
    r"|margins?:? (?:(?:are|were|is|was) "
    r")?(?:negative|clear|free|(?:un)?involved)|resected|post-?op(?:erative)?(?= "
    r"(?:visit|day|review|check|path))"
)
_BY_IMAGING = words(r"mri|circumferential|crm|predicted|fascia|would|could|aim\w*|if|be resected|turbt")
_ANOTHER_SITE = re.compile(
    r"(?i) (?:was|were) an? (?!success)| (?:of|for) (?!(?:the |her |his |an? )?(?:[\w-]+ "
    r"){0,4}(?:primary|tumou?r|cancer|\w*noma|mass|lesion))"
)
_ABBREVIATION = 3
_NEAR = 45


class Mention(NamedTuple):
    start: int
    end: int
    names: tuple[str, ...]
    status: str
    """Empty where the sentence gives no sign."""


def mentions(sentence: str) -> list[Mention]:
    """Every operation and therapy that it names."""
    lexicon = Lexicon.with_own()
    found: list[Mention] = []
    is_listed: list[bool] = []
    for start, end, names in lexicon.find(sentence):
        if not lexicon.is_active(names[0]) or names == ("aspirin",):
            continue
        gap = sentence[found[-1].end if found else 0 : start]
        is_listed.append(bool(found and _JOINED.fullmatch(gap)))
        found.append(
            Mention(start, end, names, _status_before(gap, found[-1].status if found else "", is_listed[-1]))
        )
    said = ""
    for at in reversed(range(len(found))):  # "FOLFOX and bevacizumab were declined"
        after = _AFTERWARD.match(sentence, found[at].end)
        said = str(after.lastgroup) if after else said if is_listed[at + 1 : at + 2] == [True] else ""
        status = found[at].status
        # A dose says nothing against "will start", nor "completed" against "progressed on".
        if said and not (
            said in ("current", "finished") and status in ("failed", "declined", "none", "proposed")
        ):
            is_weak = (
                said == "finished"
                and status == "current"
                and after is not None
                and after[0].strip().startswith("x")
            ) or (
                said == "current"
                and status == "finished"
                and not re.match(r"(?i)[ (]*[a-z]", sentence[found[at].end :])
            )
            found[at] = found[at]._replace(status=status if is_weak or (not after and status) else said)
    if sentence.endswith("?"):
        return [one._replace(status=one.status or "proposed") for one in found]
    return found


def _status_before(gap: str, earlier: str, is_listed: bool) -> str:
    cues = [str(cue.lastgroup) for cue in _CUE.finditer(gap)]
    if "declined" not in cues[-2:] and _NONE_BEFORE.search(gap):
        return "none"
    if is_listed or not cues:
        return earlier if is_listed or (earlier != "none" and len(gap) < _NEAR and ";" not in gap) else ""
    if cues[-1] == "after":
        return "proposed" if earlier == "proposed" or "proposed" in cues[-2:] else "finished"
    is_overruled = cues[-2:-1] == ["failed"] or (
        cues[-2:] in (["proposed", "finished"], ["current", "finished"]) and "cycles of" in gap
    )
    return (
        cues[-2]
        if is_overruled and cues[-1] != "proposed" and len(gap) < 60 and "now" not in gap
        else cues[-1]
    )


def history_facts(sentence: str, cancer: str | None, is_report: bool) -> Iterator[Fact]:
    lexicon, ago = Lexicon.with_own(), _months_ago(sentence)
    own = words(CANCERS[cancer].operations) if cancer else None
    for one in mentions(sentence):
        written = sentence[one.start : one.end]
        if lexicon.within(one.names[0], "surgery"):
            is_own = own and own.search(sentence[max(0, one.start - 12) : one.end + 12])
            is_general = (
                one.names == ("surgery",)
                and not _ANOTHER_SITE.match(sentence, one.end)
                and not written.lower().startswith("exc")
            )
            if is_own or (is_general and one.status):
                status = "finished" if is_report or one.status in GIVEN else one.status or "named"
                yield Fact("operation", one.names[0], status, ago)
        elif one.status in GIVEN or not (is_report or (len(written) <= _ABBREVIATION and not one.status)):
            for name in (name for name in one.names if not cancer or lexicon.fits(name, cancer)):
                yield Fact("therapy", name, one.status or "named", ago)
                if one.status in GIVEN and (
                    when := re.search(r"(?i)\b(neo-?)?adjuvant\b", sentence[max(0, one.start - 30) : one.end])
                ):
                    yield Fact("state", "neoadjuvant" if when[1] else f"adjuvant {one.status}")
    for found in _RESECTION_FINDING.finditer(NOT_OPERATED.sub("", sentence)):
        if not (
            _BY_IMAGING.search(sentence) or re.search(r"(?i)\b(?:no|not)\b", sentence[: found.start()][-12:])
        ):
            yield Fact("operation", "surgery", "finished", ago)
    if re.search(r"\byp ?T", sentence):
        yield Fact("state", "neoadjuvant")


def _months_ago(sentence: str) -> float | None:
    if not (found := _AGO.search(sentence)):
        return None
    count = found[1].lower()
    number = int(count) if count.isdigit() else _NUMBERS.index(count) + 1 if count in _NUMBERS else 1
    return number * _MONTHS_IN[found[2].lower()]


def proposes(text: str) -> bool:
    return any(cue.lastgroup == "proposed" for cue in _CUE.finditer(text))
