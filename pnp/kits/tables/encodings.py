"""Turns a text file's bytes into characters, without ever guessing in silence."""

import codecs
import re

from pnp.errors import InputError

# UTF-32 comes first, since its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_ADVICE = "Save it as CSV UTF-8, or as XLSX."

# Cyrillic, Greek and Asian code pages come out as runs of accents, and Mac or DOS ones as signs
# in the middle of words. No Western language has either.
_GIBBERISH = re.compile(r"[À-ÿ]{4}|[a-z][ƒ„†‡ˆ‰‹›˜¤¥£¢¦¨¯±³¹ŠŒŽŸ][a-z]")


def decode(data: bytes, name: str) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    encoding = _declared(data)
    notes: list[str] = []
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _partly_utf8(data):
            line = error.object[: error.start].count(b"\n") + 1
            fault = "the file is damaged here, or mixes two encodings"
            raise InputError(f"{name}, line {line}: {fault}. {_ADVICE}") from None
        text, notes = _western(data, name)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{name}, line {line} has a zero byte, so the file is damaged or is not a table. "
            "pnp reads CSV, TSV, XLSX and ODS."
        )
    return text, notes


def _declared(data: bytes) -> str | None:
    """By a byte order mark, or by the zero bytes that UTF-16 puts beside every plain letter."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 10 * min(even, odd) + len(data[:2000]) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _partly_utf8(data: bytes) -> bool:
    """Whether most of what is not ASCII is good UTF-8, which chance does not bring about."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - bad >= bad and b"\0" not in data


def _western(data: bytes, name: str) -> tuple[str, list[str]]:
    text = data.decode("cp1252", "replace")
    if "\0" not in text and ("\ufffd" in text or _GIBBERISH.search(text)):
        raise InputError(f"{name} is not in UTF-8, UTF-16 or Windows-1252. {_ADVICE}")
    at = next(n for n, character in enumerate(text) if not character.isascii())
    word = re.findall(r"[A-Za-z]*[^\0-\x7f][^\s,;\"]*", text[max(0, at - 15) : at + 15])[0]
    note = f"{name} is not UTF-8, so it was read as Windows-1252, as in '{word}'."
    return text, [f"{note} If that is wrong, save it as CSV UTF-8."]
