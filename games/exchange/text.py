"""From a file's bytes to its text."""

import codecs
import re

from games.exchange.errors import FileError

MB = 1024 * 1024

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096


def unicode_encoding(data: bytes) -> str:
    """The encoding that a file's first bytes show, if it is Unicode at all."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:_SAMPLE]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd) * 2:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> str:
    encoding = unicode_encoding(data)
    start = data[:_SAMPLE].decode(encoding, "replace")
    if start.startswith("%PDF") or len(_CONTROLS.findall(start)) > 1 + len(start) / 30:
        raise FileError("This is not a score sheet or a backup. Save a sheet as CSV or .xlsx.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise FileError("This file’s text is damaged or cut short. Save it again.") from error
        text = _western(data)
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if not text or text.isspace():
        raise FileError("This file is empty.")
    return text


def _western(data: bytes) -> str:
    """Windows-1252, which would decode nearly anything, unless the result is plainly garbled.

    An encoding detector would have to guess from the few accented letters in a sheet.
    """
    is_partly_utf8 = not data.decode("utf-8", "ignore").isascii()
    if is_partly_utf8 or re.search(rb"[\xc0-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", data):
        raise FileError(
            "This file’s text is not all UTF-8, UTF-16 or Windows-1252, so names would come out "
            "garbled. Save it again as “CSV UTF-8”."
        )
    return data.decode("cp1252")
