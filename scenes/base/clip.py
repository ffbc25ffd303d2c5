"""The base class of every clip: a title, then beats."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.lessons.style import Style
from costbowl.core.text.markup import Dialect
from costbowl.core.text.speech import spoken
from costbowl.scenes.base.captions import Caption, Title
from costbowl.scenes.base.theme import palette
from costbowl.scenes.engine.film import Film, one_message
from costbowl.scenes.engine.sound import SAMPLE_RATE
from costbowl.scenes.engine.typeset import Typesetter, use_typesetter
from costbowl.scenes.engine.voice import Voice

F = TypeVar("F")

_CHARACTERS_A_SECOND = 18
_SHORTEST_BEAT = 2.0
_CLOSING_HOLD = 1.5
_BREATH = 0.3


@dataclass(frozen=True)
class Cue:
    """One beat as it was played, in plain text."""

    start: float
    end: float
    caption: str
    shows: str


class Clip(Film, Generic[F]):
    """A short explanation. `construct` is a list of `with self.beat(caption):` blocks.

    A clip sees only its facts and the style, which is why the build can tell when it is stale.
    One that is not in the catalogue, nor derives from one that is, sets `entry` itself.
    """

    entry: ClassVar[Entry]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if not hasattr(cls, "entry") and cls.__name__ in catalogue():
            cls.entry = catalogue()[cls.__name__]

    def __init__(self, renderer: object = None, given: tuple[F, Style] | None = None) -> None:
        """Manim passes a renderer only for OpenGL. Without `given`, the lesson is looked up."""
        if given:
            self._prepare(*given)
            return
        with one_message():
            lesson = load_lesson()
            lesson.report_skipped()
            facts: Any = self.entry.facts(lesson)
            self._prepare(facts, lesson.style)

    def _prepare(self, facts: F, style: Style) -> None:
        self.facts, self.style = facts, style
        self.cues: list[Cue] = []
        self.on_beat_end: Callable[[], None] = lambda: None
        view = getattr(facts, "view", None)
        self.dialect = Dialect(style.notation, rescaled=bool(view and view.units.changed))
        colours = palette(style.theme)
        use_typesetter(Typesetter(self.dialect, frozenset(colours), style.font))
        super().__init__(colours)
        self._voice = Voice(style.voice) if style.voice else None
        self.renderer.file_writer.has_speech = self._voice is not None
        self._caption = Caption(self.renderer.clock)

    def before_story(self) -> None:
        title = Title(self.entry.title, self.entry.question)
        opening = f"{self.entry.title}. {self.entry.question}".replace("?.", "?")
        with self._timed(opening, "", reading=0):
            self.play(title.reveal(2.2))
        self.play(title.retired.to(1.0, 0.7))
        if self.style.captions == "burned":
            self.add(self._caption)

    def after_story(self) -> None:
        self.wait(_CLOSING_HOLD)
        # A caption stays up until the next one replaces it.
        ends = [*(cue.start for cue in self.cues[1:]), self.time]
        self.cues = [replace(cue, end=end) for cue, end in zip(self.cues, ends, strict=True)]

    @contextmanager
    def beat(self, caption: str, shows: str = "") -> Iterator[None]:
        """One caption, and what moves meanwhile. It lasts until the caption is read, or spoken.

        `shows` describes the picture for someone who cannot see it.
        """
        self._caption.change(caption)
        reading = 0.7 + len(self.dialect.plain(caption)) / _CHARACTERS_A_SECOND
        with self._timed(caption, shows, max(reading, _SHORTEST_BEAT)):
            yield

    @contextmanager
    def _timed(self, caption: str, shows: str, reading: float) -> Iterator[None]:
        start = self.time
        self.next_section(f"beat {len(self.cues)}")
        if self._voice:
            speech = self._voice.say(spoken(caption, self.dialect))
            self.renderer.speak(speech)
            reading = max(reading, len(speech) / SAMPLE_RATE + _BREATH)
        yield
        self.wait(max(start + reading - self.time, _BREATH))
        plain = self.dialect.plain
        self.cues.append(Cue(start, self.time, plain(caption), plain(shows)))
        self.on_beat_end()
