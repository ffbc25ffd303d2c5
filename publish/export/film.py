"""The lesson as one MP4, with chapters and subtitles."""

from fractions import Fraction
from pathlib import Path

from costbowl.core.errors import printable
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.chapters import Chapter, chapter_list
from costbowl.publish.export.footage import Cut, cuts_of
from costbowl.publish.export.splicing import Splice, open_mp4
from costbowl.publish.export.text_track import add_subtitles, switch_off_subtitles
from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import webvtt

# An MP4 names a language by ISO 639-2.
_LANGUAGES = {"en": "eng", "es": "spa", "fr": "fra", "de": "deu", "zh": "zho"}


def write(built: BuiltLesson, path: Path) -> str:
    """Writes the film, or for a .vtt only its subtitles. Returns the list of chapters."""
    cuts, beats, chapters = _timeline(built)
    listed = chapter_list(chapters)
    if path.suffix == ".vtt":
        path.write_bytes(webvtt(beats).encode())
        return listed
    language = _LANGUAGES.get(built.bare_language, "und")
    with open_mp4(path) as file:
        splice = Splice(file, cuts)
        if splice.audio:
            splice.audio.metadata["language"] = language
        file.metadata.update(title=printable(built.title), description=printable(listed))
        file.set_chapters(
            [
                {
                    "id": number,
                    "start": round(start * 1000),
                    "end": round(end * 1000),
                    "time_base": Fraction(1, 1000),
                    "metadata": {"title": printable(title)},
                }
                for number, (title, start, end) in enumerate(chapters)
            ]
        )
        splice.write(add_subtitles(file, beats, language))
    if built.style.captions == "burned":
        switch_off_subtitles(path)
    return listed


def _timeline(built: BuiltLesson) -> tuple[list[Cut], list[Beat], list[Chapter]]:
    """The film's cuts, beats and chapters, timed from its start by counting frames."""
    cuts, beats, chapters, now = [], [], [], Fraction(0)
    for clip, kept in cuts_of(built):
        opening = now
        for beat, cut in kept:
            start, now = now, now + cut.seconds
            cuts.append(cut)
            beats.append(beat.model_copy(update={"start": float(start), "end": float(now)}))
        chapters.append(Chapter(clip.title, opening, now))
    return cuts, beats, chapters
