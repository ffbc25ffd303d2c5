"""How long a caption must stay up."""

import re
from unicodedata import east_asian_width

WORDS_A_MINUTE = 160
# Long words take longer, whatever their count. This also paces Thai and the like.
_CHARACTERS_A_SECOND, _FINDING_THE_START = 18, 0.7
_DIGITS_A_WORD, _IDEOGRAPHS_A_WORD = 4, 1.7


def word_count(text: str) -> float:
    """How many words the text takes to read.

    A sign is a word, a long figure is several, and Chinese goes by its characters.
    """
    spaced = "".join(" " if east_asian_width(each) in "WF" else each for each in text)
    ideographs = spaced.count(" ") - text.count(" ")
    words = (max(1, len(re.findall(r"\d", word)) / _DIGITS_A_WORD) for word in spaced.split())
    return sum(words) + ideographs / _IDEOGRAPHS_A_WORD


def reading_time(text: str) -> float:
    """How many seconds a viewer needs to read the text."""
    by_length = _FINDING_THE_START + len(text) / _CHARACTERS_A_SECOND
    return max(60 * word_count(text) / WORDS_A_MINUTE, by_length)
