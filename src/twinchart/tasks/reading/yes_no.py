"""Yes or no, alone or among the answers to several questions."""

import re
from collections.abc import Sequence

from twinchart.cases.values import plain_number
from twinchart.models.model import Failure
from twinchart.tasks.reading import word_reader
from twinchart.tasks.reading.unwrap import unwrap
from twinchart.tasks.task import YES_OR_NO, Decision

_JSON_VALUE = re.compile(r"""(?<=["']:) ?(true|false|[01])(?= ?[,}\n])""", re.IGNORECASE)
_HEDGE = r"(?!\W{0,4}(?:/|or\b)\W{0,4}(?:yes|no)\b| (?:clear|way to|idea)\b)"
_BARE_ANSWERS = re.compile(r"(?:[\W\d]{0,12}(?:yes|no)\b){2,9}\W{0,12}")
_read_words = word_reader(("yes", "no"))


def read_yes_or_no(reply: str) -> Decision:
    return YES_OR_NO.get(plain_number(reply).lower()) or _read_words(_in_words(reply))


def read_one_of(names: Sequence[str], name: str, reply: str) -> Decision:
    """The answer that follows `name`, or the one in its place where all are given bare and in order."""
    said = unwrap(_in_words(reply), lambda prose: False).said.lower()
    others = "|".join(other for other in names if other != name)
    question = rf"(?:(?!(?:{others})\W{{0,3}}:)[^\n?]){{0,120}}\?"
    restated = rf"(?:{question}| ?\([^\n)]{{0,60}}\)|(?:[ _]\w+){{1,3}}(?=\W{{0,3}}:))?"
    named = rf"(?<![a-z]){name}(?![a-z]){restated}[\W_]{{1,12}}(?:answer\W{{1,6}})?(yes|no)\b{_HEDGE}"
    # "... can manage. No visit is needed" is prose, and names no answer.
    answers = {
        found[1] for found in re.finditer(named, said) if re.search(r"[:=?|>\-\u2013\u2014\n]", found[0])
    }
    if (
        not answers
        and _BARE_ANSWERS.fullmatch(said)
        and len(bare := re.findall("yes|no", said)) == len(names)
    ):
        return str(bare[names.index(name)])
    if len(answers) == 1:
        return str(answers.pop())
    whole = _read_words(reply)
    return whole if isinstance(whole, Failure) else Failure.AMBIGUOUS


def _in_words(reply: str) -> str:
    return _JSON_VALUE.sub(lambda found: f' "{YES_OR_NO[found[1].lower()]}"', reply)
