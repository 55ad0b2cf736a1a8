"""How often each detector gives back a table's text, in the encodings that people save tables in.

The words are people's translations of programs' messages, from a Linux system's gettext catalogues.
A detector that is not installed is passed over.
"""

import argparse
import gettext
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from twinchart.cases.files import as_text
from twinchart.errors import InputError

SAVED_AS = {
    **dict.fromkeys(("de", "fr", "es", "pt", "sv"), ("cp1252", "mac_roman")),
    **dict.fromkeys(("pl", "cs", "hu"), ("cp1250",)),
    **dict.fromkeys(("ru", "uk", "bg"), ("cp1251",)),
    "el": ("cp1253",),
    "tr": ("cp1254",),
    "he": ("cp1255",),
    "ar": ("cp1256",),
    "lt": ("cp1257",),
    "th": ("cp874",),
    "ja": ("cp932",),
    "zh_CN": ("gbk",),
    "zh_TW": ("cp950",),
    "ko": ("cp949",),
}
COMPLAINTS = ("chest pain", "fall from a ladder", "fever and cough", "abd pain", "short of breath", "rash")
ONE_SIGN = (
    *(
        "temp 38.5°C",
        "101°F at home",
        "Ménière's disease",
        "Sjögren's flare",
        "Guillain-Barré",
        "50 µg given",
    ),
    *("fiancée called", "can\u2019t walk", "says “dizzy”", "pain \u2013 two days", "½ tablet", "BP 120 ± 5"),
)
DETECTORS: dict[str, Callable[[bytes], str]] = {
    "twinchart": lambda content: as_text(Path("table.csv"), content, None)[0],
    "chardet": lambda content: content.decode(import_module("chardet").detect(content)["encoding"]),
    "charset-normalizer": lambda content: str(import_module("charset_normalizer").from_bytes(content).best()),
    "chardetng": lambda content: content.decode(
        import_module("chardetng_py").detect(content, allow_utf8=True)
    ),
    "cchardet": lambda content: content.decode(import_module("cchardet").detect(content)["encoding"]),
}


def phrases(language: str, encoding: str) -> list[str]:
    found = set()
    for path in Path("/usr/share/locale", language, "LC_MESSAGES").glob("*.mo"):
        with suppress(OSError, ValueError, IndexError), path.open("rb") as file:
            found |= set(gettext.GNUTranslations(file)._catalog.values())
    return sorted(
        phrase
        for phrase in found
        if 8 < len(phrase) < 70 and phrase.isprintable() and not set(phrase) & set('%",;-')
        if not phrase.isascii() and phrase.encode(encoding, "replace").decode(encoding) == phrase
    )


def table(complaints: list[str], dice: random.Random) -> str:
    rows = (
        f"{n},{dice.choice('FM')},{dice.randint(18, 90)},{said},{dice.randint(50, 130)},{dice.randint(1, 5)}"
        for n, said in enumerate(complaints, 1)
    )
    return "\n".join(["id,sex,age,complaint,pulse,esi", *rows, ""]).replace(",", dice.choice(",;\t"))


def files(seed: int) -> Iterator[tuple[str, str, str]]:
    """Each one's group, text and encoding."""
    dice = random.Random(seed)
    texts = []
    for language, encodings in SAVED_AS.items():
        for encoding in encodings:
            pool = phrases(language, encoding)
            for rows in (2, 10, 100) * 4 if pool else ():
                texts.append(table(dice.choices(pool, k=rows), dice))
                yield (
                    f"{'Mac Roman' if 'mac' in encoding else f'code page, {rows} rows'}",
                    texts[-1],
                    encoding,
                )
    for sign in ONE_SIGN:
        for rows in (2, 10, 100, 1000, 10000):
            complaints = dice.choices(COMPLAINTS, k=rows)
            complaints[dice.randrange(rows)] = sign
            texts.append(table(complaints, dice))
            yield "cp1252, one sign", texts[-1], "cp1252"
    for text in texts:
        yield "UTF-8", text, "utf-8"
        yield "marked UTF-8, UTF-16", text, dice.choice(("utf-8-sig", "utf-16"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    saved = list(files(parser.parse_args().seed))
    totals = Counter(group for group, _, _ in saved)
    for name, decode in DETECTORS.items():
        right = Counter[str]()
        with suppress(ImportError):
            for group, text, encoding in saved:
                with suppress(InputError, LookupError, TypeError, UnicodeError):
                    right[group] += decode(text.encode(encoding)).lstrip("\ufeff") == text
            print(name, *(f"{group}: {right[group]}/{total}" for group, total in totals.items()), sep=" | ")


if __name__ == "__main__":
    main()
