"""Decodes a CSV file, and detects its encoding."""

import re
from dataclasses import dataclass

import chardet

from campaigns.support.problems import BadFile, quoted

# Only the encodings that spreadsheet programs save. Offered every encoding, chardet misjudges short files.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
}
_AS_UTF_8 = dict.fromkeys(["ascii", "utf-8-sig", None], "utf-8")
_WESTERN, _CENTRAL = "cp1252", "cp1250"
# The GM is asked if the second guess has at least this share of the first guess's confidence.
_CLOSE = 0.6
_LETTERS = rb"[A-Za-z\x80-\xff]"
_ACCENTED_WORD = re.compile(rb"(?<!%b)[A-Za-z]{0,20}[\x80-\xff]%b{0,30}" % (_LETTERS, _LETTERS))
_SAMPLED_BYTES = 100_000


@dataclass(frozen=True)
class Encoding:
    name: str
    # One word of the file, decoded in each encoding, for the GM to choose by. Empty for an ASCII file.
    samples: dict[str, str]
    # The encodings that are about equally likely, if the GM has to choose between them.
    rivals: tuple[str, ...] = ()


def decode(data: bytes, chosen: str | None) -> tuple[str, Encoding]:
    """Decode a file. Undecodable bytes become U+FFFD, which `cells.name` refuses."""
    ratings = {chosen: 1.0} if chosen else _ratings(data)
    name = next(iter(ratings))
    try:
        text = data.decode(name, errors="replace").removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        raise BadFile(f"{quoted(name)} is no encoding. The usual ones: {', '.join(ENCODINGS)}.") from error
    words = _ACCENTED_WORD.findall(data[:_SAMPLED_BYTES].removeprefix(b"\xef\xbb\xbf"))
    telling = [word for word in words if _as(word, _WESTERN) != _as(word, _CENTRAL)]
    samples = {each: _as(word, each) for word in (telling or words)[:1] for each in ENCODINGS}
    # Ask only if both readings are words, as Hélène and Hélčne are. Michał and Micha³ need no question.
    is_close = name == _CENTRAL and ratings.get(_WESTERN, 0) >= _CLOSE * ratings[name]
    is_unsure = is_close and telling and all(_as(word, _WESTERN).isalpha() for word in telling)
    return text, Encoding(name, samples, (_WESTERN, _CENTRAL) if is_unsure else ())


def _ratings(data: bytes) -> dict[str, float]:
    """Return chardet's confidence in each encoding, the likeliest first."""
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=[*ENCODINGS, "utf-8-sig", "ascii"],
        compat_names=False,
        max_bytes=len(data),
    )
    return {str(_AS_UTF_8.get(each["encoding"], each["encoding"])): each["confidence"] for each in guesses}


def _as(word: bytes, encoding: str) -> str:
    return word.decode(encoding, errors="replace")
