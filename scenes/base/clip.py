"""The base class of every clip: a title, then beats."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, runtime_checkable

from costbowl.core.errors import within_floats
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry, entry_of, title_from
from costbowl.core.lessons.lesson import Lesson, load_lesson
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import palette
from costbowl.core.text.markup import literal
from costbowl.core.text.punctuation import title_then_question
from costbowl.core.text.reading_time import reading_time
from costbowl.core.text.speech import spoken
from costbowl.scenes.base.captions import Caption, Title
from costbowl.scenes.base.cue import Cue
from costbowl.scenes.base.logo import Logo
from costbowl.scenes.base.proofreading import proofread
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE
from costbowl.scenes.engine.audio.voice import Voice
from costbowl.scenes.engine.lettering.typeset import Typesetter
from costbowl.scenes.engine.scene import FigureScene, exit_on_error

F = TypeVar("F")
# The name of one idea, or several.
Ideas = str | tuple[str, ...]

_SHORTEST_BEAT = 2.0
_CLOSING_HOLD = 1.5
_BREATH = 0.3
_LONGEST_NAME = 40


@runtime_checkable
class FactsWithView(Protocol):
    """Facts that name the view of the data that their clip shows. It decides what `@x` means."""

    @property
    def view(self) -> DataView: ...


@dataclass(frozen=True)
class PlainFacts:
    """What a clip without an entry of its own sees: the data, in the file's units."""

    view: DataView

    @staticmethod
    def of(lesson: Lesson) -> "PlainFacts":
        return PlainFacts(view_of(lesson))

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {}


class Clip(FigureScene, Generic[F]):
    """A short explanation. `construct` is a list of `with self.beat(caption):` blocks.

    A clip sees only its facts and the style, which is why the build can tell when it is stale.
    One that is not in the catalogue, nor derives from one that is, has `PlainFacts` unless
    it sets `entry`. Any subclass may give a `title` and a `question` beside its base class,
    as plain text.
    """

    entry: ClassVar[Entry]

    def __init_subclass__(cls, title: str = "", question: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        name = cls.__name__
        entry = getattr(cls, "entry", None)
        # A plain entry is not handed down, as it is titled after its class.
        if entry is None or entry.facts is PlainFacts.of:
            entry = entry_of(name) or Entry(name, title_from(name), "", "", PlainFacts.of)
        own = {"title": title, "question": question}
        words: dict[str, Any] = {key: literal(text) for key, text in own.items() if text}
        cls.entry = replace(entry, **words)

    def __init__(self, renderer: object = None, given: tuple[F, Style] | None = None) -> None:
        """Manim passes a renderer only for OpenGL. Without `given`, the lesson is looked up."""
        if given:
            self._prepare(*given)
            return
        with exit_on_error(), within_floats(self.entry.name):
            lesson = load_lesson()
            facts: Any = self.entry.facts(lesson)
            proofread(type(self), facts, lesson.style)
            self._prepare(facts, lesson.style)
            lesson.report_skipped()

    def _prepare(self, facts: F, style: Style) -> None:
        self.facts, self.style = facts, style
        self.cues: list[Cue] = []
        self.captions: list[str] = []
        self.on_beat_end: Callable[[], None] = lambda: None
        self.dialect = style.dialect(self.input_letter())
        colours = palette(style.theme, style.colours)
        super().__init__(colours, Typesetter(self.dialect, frozenset(colours), style.font))
        self.renderer.pace = style.pace
        self._voice = Voice(style.voice) if style.voice else None
        self._caption = Caption(self.renderer.clock)

    def input_letter(self) -> str:
        """What `@x` stands for: the view's letter (x or u) for `FactsWithView`, and otherwise x.

        Override it in a clip whose facts hold a rescaled view under another name.
        """
        match self.facts:
            case FactsWithView(view=DataView() as view):
                return view.letter
        return "x"

    def clear(self) -> Self:
        """Clears the stage, and leaves the title, the captions and the logo."""
        kept = [each for each in self.mobjects if isinstance(each, Title | Caption | Logo)]
        return super().clear().add(*kept)

    def before_construct(self) -> None:
        if logo := self.style.logo:
            self.add(Logo(logo.pixels))
        title = Title(self.entry.title, self.entry.question)
        plain = self.dialect.plain
        both = title_then_question(self.entry.title, self.entry.question)
        if plain(self.entry.title).endswith(tuple(".?!。？！")):
            both = f"{self.entry.title} {self.entry.question}"
        # The title stays in its corner, so only the question must be read by the end.
        reading = reading_time(plain(self.entry.question))
        with self._timed(self.dialect.worded(both).strip(), reading):
            self.play(title.reveal(2.2))
        self.play(title.retired.to(1.0, 0.7))
        if self.style.captions == "burned":
            self.add(self._caption)

    def after_construct(self) -> None:
        self.renderer.file_writer.wants_key = False
        self.wait(_CLOSING_HOLD)
        # A caption stays up until the next one replaces it.
        ends = [*(cue.start for cue in self.cues[1:]), self.time]
        self.cues = [replace(cue, end=end) for cue, end in zip(self.cues, ends, strict=True)]

    @contextmanager
    def beat(
        self, caption: str, shows: str = "", *, teaches: Ideas = (), recalls: Ideas = ()
    ) -> Iterator[None]:
        """One caption, and what moves meanwhile. It lasts until the caption is read, or spoken.

        `shows` describes the picture for someone who cannot see it. A beat that only `recalls`
        ideas is left out of a joined film, once an earlier clip has had a beat that `teaches` them.
        """
        reading = max(reading_time(self.dialect.plain(caption)), _SHORTEST_BEAT)
        self.captions.append(caption)
        if self.style.captions == "burned":
            self._caption.change(caption, reading / self.style.pace)
        with self._timed(caption, reading, shows, _named(teaches), _named(recalls)):
            yield

    def tell(self, caption: str, shows: str = "") -> None:
        """A beat in which nothing moves."""
        with self.beat(caption, shows):
            pass

    @contextmanager
    def _timed(
        self, caption: str, reading: float, shows: str = "", *ideas: tuple[str, ...]
    ) -> Iterator[None]:
        plain, pace = self.dialect.plain, self.style.pace
        start, frame = self.time, self.renderer.next_frame
        self.next_section(_section_name(plain(caption)))
        if self._voice:
            speech = self._voice.say(spoken(caption, self.dialect))
            self.renderer.add_speech(speech)
            reading = max(reading, len(speech) / SAMPLE_RATE * pace + _BREATH)
        yield
        self.wait(max(reading - (self.time - start) * pace, _BREATH))
        teaches, recalls = ideas or ((), ())
        # A slide is cut here, before any play that clears the stage for the next beat.
        hold, self.renderer.file_writer.wants_key = self.renderer.next_frame - 1, True
        cue = Cue(start, self.time, plain(caption), plain(shows), teaches, recalls, frame, hold)
        self.cues.append(cue)
        self.on_beat_end()


def scene_class(entry: Entry) -> type[Clip[Any]]:
    """Imports the class of a clip of the catalogue."""
    found: type[Clip[Any]] = getattr(import_module(f"costbowl.scenes.{entry.module}"), entry.name)
    return found


def _named(ideas: Ideas) -> tuple[str, ...]:
    return (ideas,) if isinstance(ideas, str) else tuple(ideas)


def _section_name(caption: str) -> str:
    """The first words of the caption, without what a file's name may not hold."""
    words = re.sub(r"[^\w ]", "", re.split(r"[.?!:](?: |$)", caption)[0].replace(".", "_")).split()
    name = " ".join(words)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME + 1].rsplit(" ", 1)[0]
