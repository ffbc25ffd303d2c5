"""Our translations: the lines that choose each, its marks, and what can be wrong with its file."""

import re

from costbowl.core.lessons.language import LANGUAGES, translation_file
from costbowl.core.lessons.words_file import WordsFile, fault_in_forms
from costbowl.core.text.extraction import our_messages
from costbowl.core.text.templates import Piece, pieces

OURS = [language for language in LANGUAGES if language != "en"]
CHINESE_FONT = "WenQuanYi Micro Hei"
LINES = {language: f'language = "{language}"' for language in OURS}
LINES["zh"] += f'\nfont = "{CHINESE_FONT}"'

# The decimal and the grouping mark, typed here so that they check CLDR's.
_MARKS = {"es": ",.", "de": ",.", "fr": ",\u202f"}


def in_english_marks(text, language):
    """Its numbers as English writes them. One with another language's marks is misread."""
    point, group = _MARKS.get(language, ".,")
    swap = {point: ".", group: ","}
    return re.sub(r"(?<=\d)[.,\u202f](?=\d)", lambda mark: swap.get(mark[0], " ? "), text)


def _named(forms, kind):
    return {name for form in forms.values() for each, name in pieces(form) if each is kind}


def translation_faults(language):
    words, known = WordsFile.read(translation_file(language)), our_messages()
    stale, missing = set(words.stale(known)), set(words.missing(known))
    for key in words.texts.keys() - known.keys():
        yield f"{key} is no longer a message"
    for key, message in known.items():
        english, forms = message.english, words.texts.get(key)
        if key in missing:
            yield f"{key} is missing: {english} {message.values or ''}"
        elif key in stale:
            yield f"{key} is out of date; its English is now {english}"
        elif fault := fault_in_forms(forms, message.values):
            yield f"{key}: {fault}"
        elif key not in words.stamps:
            yield f"{key} has no stamp"
        elif len(english) > 1 and language != "zh" and "one" not in forms:
            yield f"{key} needs a singular"
        else:
            for kind in (Piece.VALUE, Piece.SYMBOL, Piece.OPEN):
                if lost := _named(english, kind) - _named(forms, kind):
                    yield f"{key} lacks the {kind.name.lower()} {', '.join(sorted(lost))}"
