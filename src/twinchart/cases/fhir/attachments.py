"""A note's text, from the attachments that hold it."""

import re
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message

from twinchart.cases.fhir.elements import target, words
from twinchart.cases.fhir.files import Json, ResourceEntry
from twinchart.cases.values import one_line, unix_newlines

_HTML = ("text/html", "application/xhtml+xml")
_FORMATS = ("text/plain", "text/markdown", *_HTML)
"""The preferred one first."""
_KNOWN = {"application/pdf": "PDF", "text/rtf": "RTF"}
_LAYOUT = re.compile(r"^\s*-\s|[\s*#_|\u2022]", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Content:
    text: str = ""
    fault: str = ""
    """Why there is no text."""
    binary: str = ""
    """The id of the Binary that holds it."""
    rank: int = len(_FORMATS)
    """Its format's place among the preferred ones."""


def content(attachment: Json, entry: ResourceEntry) -> Content:
    """An Attachment or a Binary. Nothing is ever fetched."""
    header = Message()
    header["content-type"] = words(attachment.get("contentType", "text/plain"))
    if (kind := header.get_content_type()) not in _FORMATS:
        return Content(fault=f"{_KNOWN.get(kind, 'a format')}, not plain text")
    if not attachment.get("data") and attachment.get("url"):
        binary = target({"reference": attachment["url"]}, "Binary", entry)
        return Content(fault="only a URL, which is never fetched", binary=binary)
    try:
        data = b64decode("".join(attachment.get("data", "").split()), validate=True)
        text = data.decode(header.get_content_charset("utf-8")).encode().decode("utf-8-sig")
    except (UnicodeError, LookupError):
        return Content(fault="not in the charset that its contentType names, or else UTF-8")
    except ValueError:
        return Content(fault="not valid base64")
    text = unix_newlines(_from_html(text) if kind in _HTML else text).strip()
    return Content(text, "" if text else "empty", rank=_FORMATS.index(kind))


def best_format(contents: Sequence[Content]) -> Content:
    """A document's attachments in different formats say the same. Those in one format are its parts."""
    if not (readable := [each for each in contents if each.text]):
        return contents[0] if contents else Content(fault="empty")
    rank = min(each.rank for each in readable)
    return Content("\n\n".join(dict.fromkeys(each.text for each in readable if each.rank == rank)), rank=rank)


def wording(text: str) -> str:
    """The same for one note in any format."""
    return _LAYOUT.sub("", text)


def _from_html(html: str) -> str:
    # Slow to import, and most exports have no HTML.
    from inscriptis import get_text
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_properties import Display
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.html_element import HtmlElement

    struck = {
        tag: HtmlElement(display=Display.none) for tag in ("del", "s", "strike")
    }  # taken back by the writer
    text = get_text(html, ParserConfig(css={**CSS_PROFILES["strict"], **struck}))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.split("\n"))))
