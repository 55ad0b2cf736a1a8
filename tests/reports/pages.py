"""The words of a report, section by section."""

import html
import re

FORBIDDEN = re.compile(r"(?i)\b(un)?(fair|safe|compliant)(ly|ness|ty)?\b|unbiased")


def words(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<style.*</style>|<[^>]+>", " ", markup)).split())


def section(page, name):
    return re.search(rf'(?s)<section id="{name}">(.*?)</section>', page)[1]


def part(audit, name):
    return words(section(audit.report.read_text(encoding="utf-8"), name))


def own_words(page):
    """Without the prompts that it quotes."""
    return words(re.sub("(?s)<pre>.*?</pre>", "", page))
