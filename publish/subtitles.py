"""The beats of a clip as WebVTT and as a transcript."""

import re
from collections.abc import Iterator
from html import escape
from itertools import accumulate, pairwise
from math import ceil
from string import ascii_uppercase
from textwrap import wrap
from unicodedata import east_asian_width

from costbowl.core.text.breaks import SPARE_SPACE, lines_of
from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import messages
from costbowl.publish.manifest import Beat

say = messages("transcript", description="the clip's pictures, in words")

_LINE = 42
# A question's choices are drawn where its subtitle would be.
_AT_THE_TOP = " line:0"
_SENTENCE_END = re.compile(r"(?<=[.?!] )|(?<=[。？！])")
_WIDE_PAUSE = re.compile("[，。：；？！](?![”）])")
# "J ≈ 1.2 × 10⁷" stays on one line.
_TIGHT_SPACE = re.compile(r"(?<=[=≈×]) | (?=[=≈×])")


def webvtt(beats: list[Beat]) -> str:
    """The beats' captions as a WebVTT file."""
    # WebVTT reads tags and entities as HTML does, and escaping ">" also disarms "-->".
    cues = (
        f"{_clock(start)} --> {_clock(end)}{_AT_THE_TOP if beat.ask else ''}\n"
        f"{escape(text, quote=False)}\n"
        for beat in beats
        for (start, end), text in timed_cues(beat)
    )
    return "\n".join(["WEBVTT\n", *cues])


def transcript(title: str, beats: list[Beat], description: str, dialect: Dialect) -> str:
    """A text file of the title, each caption with its time, and the pictures' description."""
    lines = [f"{minutes(beat.start)}  {with_choices(beat)}" for beat in beats]
    return "\n".join([title, "", *lines, "", dialect.plain(what_it_shows(description)), ""])


def with_choices(beat: Beat) -> str:
    """A beat's caption, and after it any choices that it offers, each with its letter."""
    choices = zip(ascii_uppercase, beat.ask.choices if beat.ask else (), strict=False)
    return " ".join([beat.caption, *(f"({letter}) {choice}" for letter, choice in choices)])


def what_it_shows(description: str) -> str:
    """Markup of the sentence that introduces a clip's description."""
    return say("shows", "What the clip shows: {description}", description=literal(description))


def description_of(beats: list[Beat]) -> str:
    """Joins the beats' descriptions of their pictures, with each distinct one once."""
    return SPARE_SPACE.sub("", " ".join(dict.fromkeys(beat.shows for beat in beats if beat.shows)))


def minutes(seconds: float) -> str:
    """A time as a player shows it, such as 0:07, 12:00 or 1:02:03."""
    hours, minute = divmod(int(seconds) // 60, 60)
    return (f"{hours}:{minute:02}" if hours else f"{minute}") + f":{int(seconds) % 60:02}"


def timed_cues(beat: Beat) -> Iterator[tuple[tuple[float, float], str]]:
    """Splits a beat's caption into cues, which share its time by their lengths."""
    cues = [
        "\n".join(lines[first : first + 2])
        for lines in map(_lines, _passages(beat.caption))
        for first in range(0, len(lines), 2)
    ]
    ends = list(accumulate(map(len, cues), initial=0))
    times = (beat.start + (beat.end - beat.start) * end / (ends[-1] or 1) for end in ends)
    return zip(pairwise(times), cues, strict=True)


def _passages(caption: str) -> list[str]:
    """Groups a caption's sentences, as many together as fit in one cue."""
    passages: list[str] = []
    for sentence in _SENTENCE_END.split(caption):
        if passages and len(_lines(passages[-1] + sentence)) <= 2:
            passages[-1] += sentence
        else:
            passages.append(sentence)
    return passages


def _lines(text: str) -> list[str]:
    """Wraps text into lines of even lengths: one, or else an even number."""
    wide = sum(east_asian_width(each) in "WF" for each in text)
    longest = _LINE * len(text) // (len(text) + wide) if text else _LINE
    text = _TIGHT_SPACE.sub("\0", text.strip())

    def at(width: int) -> list[str]:
        lines = lines_of(text, width) if wide else wrap(text, width, break_on_hyphens=False)
        return [line.replace("\0", " ") for line in lines]

    if len(fewest := at(longest)) < 2:
        return fewest
    # With no spaces to show where words end, a pause is the one safe place.
    pauses = [pause.end() for pause in _WIDE_PAUSE.finditer(text)]
    if pauses := [end for end in pauses if max(end, len(text) - end) <= longest]:
        cut = min(pauses, key=lambda end: abs(2 * end - len(text)))
        return [line.replace("\0", " ") for line in (text[:cut], text[cut:])]
    count = 2 * ceil(len(fewest) / 2)
    word = 1 if wide else max(map(len, text.split(" ")))
    widths = range(max(word, len(text) // count), longest)
    return next((lines for lines in map(at, widths) if len(lines) <= count), fewest)


def _clock(seconds: float) -> str:
    """A time as WebVTT writes it, such as 00:01:01.500."""
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{thousandths:03}"
