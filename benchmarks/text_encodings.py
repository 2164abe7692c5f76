"""Save real sentences as an older Excel would, and count the tables that are read back rightly.

    python -m benchmarks.text_encodings FOLDER

FOLDER holds gettext catalogues as LANGUAGE/LC_MESSAGES/*.mo, as /usr/share/locale does.
"""

import gettext
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from voxcheck.core.errors import InputError
from voxcheck.readers.text import decode_text

CODE_PAGES = {
    "cp1252": "de es fr it nl pt sv",
    "cp1250": "cs hu pl",
    "cp1251": "bg ru uk",
    "cp1254": "tr",
    "cp1253": "el",
    "cp1257": "lt",
    "cp932": "ja",
    "gbk": "zh_CN",
}
ROWS, TABLES = (1, 3, 20), 100


def sentences(folder: Path, encoding: str) -> list[str]:
    """Those that the code page can hold, and that are not plain ASCII."""
    found = set()
    for file in folder.glob("LC_MESSAGES/*.mo"):
        with file.open("rb") as stream, suppress(ValueError, LookupError):
            found |= {*vars(gettext.GNUTranslations(stream))["_catalog"].values()}
    return sorted(
        text
        for text in found
        if 15 < len(text) < 120
        and not (text.isascii() or set(text) & set('%{<\n\r;"'))
        and text.encode(encoding, "replace").decode(encoding) == text
    )


def outcome(texts: list[str], encoding: str) -> str:
    table = "id;audio;text\n" + "".join(f"c{n};c{n}.wav;{t}\n" for n, t in enumerate(texts))
    try:
        return "right" if decode_text(table.encode(encoding), "table") == table else "garbled"
    except InputError:
        return "refused"


def main() -> None:
    pick = random.Random(0)
    print("| Code page | Languages |", *(f"{rows} row(s) |" for rows in ROWS))
    for encoding, languages in CODE_PAGES.items():
        pools = [sentences(Path(sys.argv[1], each), encoding) for each in languages.split()]
        cells = []
        for rows in ROWS:
            tables = (pick.sample(pool, rows) for pool in pools for _ in range(TABLES))
            counts = Counter(outcome(table, encoding) for table in tables)
            cells.append(" / ".join(str(counts[each]) for each in ("right", "refused", "garbled")))
        print("|", " | ".join([encoding, languages, *cells]), "|")


if __name__ == "__main__":
    main()
