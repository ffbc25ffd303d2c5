"""A lesson's language: our translation, the teacher's words over it, and what it needs."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.settings import Settings
from costbowl.core.lessons.words_file import WordsFile, read_words
from costbowl.core.text.extraction import our_messages
from costbowl.core.text.messages import Forms, Phrasebook

# Each of ours, with a Piper voice for it.
LANGUAGES = {
    "en": "en_US-ljspeech-medium",
    "es": "es_ES-davefx-medium",
    "fr": "fr_FR-siwis-medium",
    "de": "de_DE-thorsten-medium",
    "zh": "zh_CN-huayan-medium",
}
# Piper and eSpeak name these otherwise than CLDR.
_ALIASES = {"cmn": "zh", "no": "nb"}
_MOST_NAMED = 5


def translation_file(language: str) -> Path:
    """The path of our words file for this language."""
    return Path(str(files("costbowl.core.text") / "translations" / f"{language}.toml"))


def _ours(language: str) -> str | None:
    """The language of ours that serves this one, as es serves es-MX."""
    family = language.partition("-")[0]
    if family == "zh" and language != "zh":
        from babel import Locale

        if Locale.parse(language, sep="-").script == "Hant":
            return None
    return family if family in LANGUAGES else None


def phrasebook_of(settings: Settings, folder: Path) -> Phrasebook:
    """The lesson's texts: our translation, with the teacher's words file over it."""
    language, ours = settings.language, _ours(settings.language)
    base = _translation(ours or "en")
    if settings.words is None:
        return Phrasebook(language, base)
    known = our_messages()
    words = read_words(folder / Path(settings.words).expanduser(), known)
    stale = set(words.stale(known))
    texts = dict(words.texts)
    for key, languages in words.unedited.items():
        source = ours if ours and ours in languages else languages[0]
        texts[key] = _translation(source).get(key, known[key].english)
    # A whole script with one line changed should change one clip.
    own = {key: forms for key, forms in texts.items() if forms != base.get(key, known[key].english)}
    return Phrasebook(
        language,
        base | own,
        own=tuple(sorted(own)),
        replaced={key: base[key] for key in own if key in base},
        missing=() if ours else tuple(replace(words, texts=texts).missing(known)),
        stale=tuple(key for key in own if key in stale),
        retired=words.retired,
    )


@cache
def _translation(language: str) -> dict[str, Forms]:
    """Our texts in one of our languages. The tests check them, so a build need not."""
    return {} if language == "en" else WordsFile.read(translation_file(language)).texts


def notices_of(book: Phrasebook) -> Iterator[str]:
    """Sentences for the teacher on texts that are missing, out of date or no longer shown."""

    def some(keys: tuple[str, ...]) -> str:
        more = len(keys) - _MOST_NAMED
        return ", ".join(keys[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")

    if book.missing:
        yield f"Not translated, and so shown in English: {some(book.missing)}."
    if book.stale:
        yield f"The English has changed since you reworded: {some(book.stale)}."
    if book.missing or book.stale:
        yield "`costbowl script` prints your words with each of these marked."
    if book.retired:
        yield (
            "These texts of your words file no longer appear, as the lesson has changed: "
            f"{', '.join(book.retired)}. `costbowl script` prints the messages that there are now."
        )


def check_translated(settings: Settings) -> None:
    """Raises InputError for a language that neither we nor the teacher translate."""
    if settings.words is None and not _ours(settings.language):
        raise InputError(
            f'costbowl has no words for the `language` "{settings.language}", only for '
            f"{', '.join(LANGUAGES)}. Run `costbowl script -o words.toml`, translate that file, "
            'and set words = "words.toml".'
        )


def check_font(language: str, font: Path | None) -> None:
    """Raises InputError if the language needs characters that the font lacks."""
    if language.partition("-")[0] == "zh" and not (font and _draws(font, "的")):
        raise InputError(
            "Chinese needs a `font` that has its characters. On Debian or Ubuntu, run "
            '`sudo apt install fonts-wqy-microhei` and set font = "WenQuanYi Micro Hei". '
            'On Windows, set font = "Microsoft YaHei", and on macOS, font = "Hiragino Sans GB".'
        )


def _draws(font: Path, character: str) -> bool:
    from PIL import ImageFont

    face = ImageFont.truetype(font, 24)
    return bytes(face.getmask(character)) != bytes(face.getmask("\U0010fffd"))


def check_voice(language: str, name: str, model: Path | None) -> None:
    """Raises InputError if the voice speaks another language than the lesson.

    A voice that is not Piper's at all is refused when it is loaded.
    """
    code = name if re.match("[a-z]+_[A-Z]+-", name) else ""
    if model:
        with suppress(ValueError, LookupError, TypeError):
            code = str(json.loads(Path(f"{model}.json").read_bytes())["espeak"]["voice"])
    speaks, needed = (re.split("[-_]", each)[0] for each in (code, language))
    if speaks and _ALIASES.get(speaks, speaks) != _ALIASES.get(needed, needed):
        example = f", such as {LANGUAGES[needed]}" if needed in LANGUAGES else ""
        raise InputError(
            f'The `voice` speaks "{speaks}", but the `language` is "{language}". '
            f"Set `voice` to a Piper voice of that language{example}, or turn narration off."
        )
