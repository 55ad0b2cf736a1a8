"""Tell prose that is not English, where the rules would miss a denial, and read only what is plain in it."""

import re

from twinchart.answers.reading import phrases
from twinchart.answers.reading.mentions import LevelMention
from twinchart.text.prose import pattern

_WORD = re.compile(r"[^\W\d_]++(?:'[a-z]++)?")
_ENGLISH = frozenset(
    re.findall(
        r"\S+",
        """the this that these it it's its i'd i'm she he they we you her his him them their my our are be
        been were has have had does would should will can may must and but because since therefore thus hence
        with without for from to of at by as not if which who very only now then just still yes about needs
        need requires given due patient pain risk high low stable resource resources vitals triage level
        answer okay ok sure assign recommend suggest think best most""",
    )
)
# The commonest words, denials and contrasts of other languages in Latin letters.
_SECOND_THOUGHTS = re.findall(
    r"\S+",
    """nein nee nej nei nie ja oui si sí sim aber doch jedoch sondern pero sino mais però maar ale mas
    korrektur corrección correção correzione eigentlich warte espera attendez plutôt mejor besser
    нет но однако да""",
)
_FOREIGN = frozenset(
    _SECOND_THOUGHTS
    + re.findall(
        r"\S+",
        """nicht kein keine keinen keiner ist sind und der das ein eine weil daher sie wird falsch nur oder
        est n'est pas une le les il elle ce c'est donc aucun faux es está una que por porque para el
        los las del pues creo tampoco ningún che di della sono quindi nessun não uma com nem niet geen het
        een dus ikke inte ej och og det jest nem nincs nu este ei ole bukan tidak hindi değil yok
        antwort ergebnis respuesta resposta réponse risposta antwoord svar""",
    )
)
TAKES_BACK = re.compile(
    rf"(?<!\w)(?:{'|'.join(_SECOND_THOUGHTS)})(?!\w)|但|不对|更正|应为|しかし|訂正|いいえ|하지만|정정"
)
_CONCLUDED = pattern(
    r"""(?:, |\. )(?:daher|deshalb|somit|donc|por (?:lo )?tanto|portanto|quindi|dus|поэтому|因此|所以),? \Z"""
)
_HEADED = pattern(r"(?:\A|\n|[.!?] )(?:(?P<heading>[^\W\d]+(?: [^\W\d]+){0,2}) ?: ?)?\Z")
_ANSWER_HEADING = pattern(
    rf"""{phrases.LABEL}|antwort|ergebnis|respuesta|resposta|r[ée]ponse|risposta|antwoord|svar|ответ|答案|回答
    |stufe|nivel|nível|niveau|livello|уровень"""
)


def is_foreign(text: str) -> bool:
    """A name such as Sjögren, a unit's Greek letter or a quoted phrase leaves English prose English."""
    words = _WORD.findall(text)
    odd = [word for word in words if word in _FOREIGN or not (word.isascii() or _is_symbol(word))]
    foreign = len(odd) - any(word not in _FOREIGN and max(word) < "\u0250" for word in odd)
    return foreign > sum(map(_is_english, words))


def has_english(text: str) -> bool:
    return any(map(_is_english, _WORD.findall(text)))


def is_plain(mention: LevelMention, before: str, after: str) -> bool:
    """It stands alone, under a heading of the answer, or as the reply's last conclusion."""
    if mention.cued and after in ("", ".") and _CONCLUDED.search(before):
        return True
    if not before and not mention.decision.isdigit() and after.startswith(","):
        return True
    headed = _HEADED.search(before)
    if not headed or not (phrases.ENDS_LINE.match(after) or after.startswith(". ")):
        return False
    if heading := headed["heading"]:
        return bool(_ANSWER_HEADING.search(heading))
    return mention.cued or not before


def _is_english(word: str) -> bool:
    return word in _ENGLISH or (word.isascii() and word.endswith(("ly", "ing", "n't", "ted", "ded", "ned")))


def _is_symbol(word: str) -> bool:
    return len(word) <= 3 and word[0] in "\u03b1\u03b2\u03b3\u03b4\u03bc" and word[1:].isascii()
