"""Decodes a text file, or refuses a file of another format by name."""

import re

import chardet

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.numerals import quote

_WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OTHER_SCRIPTS = (
    *("cp932", "gb18030", "big5", "cp949", "cp874"),
    *("cp1251", "cp1253", "cp1255", "cp1256"),
)
# A word of another script. Western text has its accents in ones and twos.
_OTHER_WORD = re.compile(rb"[\x81-\x9f\xa1-\xff]{3}|(?:[\x81-\x9f][\x40-\xfc]){2}")

_ANY_TABLE = "Save the table as CSV (UTF-8) or xlsx."
_PANDAS = 'Save it as CSV, as with pandas.read_{}(FILE).to_csv("data.csv", index=False).'.format
# chardet names most binary formats, but none of these.
_SIGNATURES = {
    rb"\$FL[23]@": "an SPSS file. In SPSS, choose File > Export > CSV Data.",
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00": "a Stata file. In Stata, run: export delimited.",
    rb"\x09[\x00\x02\x04][\x04\x06]\x00..\x10\x00": (
        "an Excel 2, 3 or 4 sheet. Open it in LibreOffice or Excel, and save it as xlsx."
    ),
}
_MIME_TYPES = {
    "application/vnd.apache.parquet": f"a Parquet file. {_PANDAS('parquet')}",
    "application/vnd.apache.arrow.file": f"an Arrow file. {_PANDAS('feather')}",
    "application/gzip": "compressed with gzip. Unpack it first.",
    "application/pdf": f"a PDF. {_ANY_TABLE}",
}
_OPENINGS = {
    r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*[\[{]|\[[-\d.,\s]*\]\s*\Z)': f"JSON. {_PANDAS('json')}",
    r"(?is)\s*<(?:!doctype|html|table|\?xml|([\w:.-]++)[\s>].*</\1>\s*\Z)": (
        f"HTML or XML. {_ANY_TABLE}"
    ),
    r"(?i)(?:\s|%.*+)*+@relation\s": "an ARFF file. Open it in Weka, and save it as CSV.",
}


def decode(content: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """Decodes the bytes. Returns the text, and a notice if its encoding is a guess."""
    for signature, what in _SIGNATURES.items():
        if re.match(signature, content):
            raise InputError(f"it is {what}")
    notices: tuple[str, ...] = ()
    if encoding is None:
        encoding = _detect_encoding(content)
        text = content.decode(encoding, "replace")
        if not encoding.lower().startswith("utf") and not content.isascii():
            notices = (
                f"The text is not Unicode, and was read as {encoding}. "
                "If the names look wrong, give its code page with --encoding.",
            )
    else:
        text = _decode_as(content, encoding)
    # Old DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    for opening, what in _OPENINGS.items():
        if re.match(opening, text):
            raise InputError(f"it is {what}")
    return text, notices


def _detect_encoding(content: bytes) -> str:
    """Guesses the text's encoding, or raises `InputError` if the content is not text."""
    offered: tuple[str, ...] = _WESTERN
    if not content.isascii() and b"\0" not in content and _OTHER_WORD.search(content):
        offered += _OTHER_SCRIPTS
        # Rows of digits would drown the few letters that tell code pages apart.
        lines = content.splitlines(keepends=True)
        content = b"".join([lines[0], *(line for line in lines[1:] if not line.isascii())])
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=offered)
    if found["encoding"] is None:
        unknown = f"neither text nor a workbook. {_ANY_TABLE}"
        raise InputError(f"it is {_MIME_TYPES.get(found['mime_type'] or '', unknown)}")
    return found["encoding"]


def _decode_as(content: bytes, encoding: str) -> str:
    """Decodes with the encoding that the user named, or raises `InputError` to say why not."""
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not {encoding} text. Name another --encoding, or leave it out."
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"there is no encoding {quote(encoding)}. Use a name such as utf-8, cp1250 or cp932."
        ) from None
