"""The base class of every clip: a list of beats under a title."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, runtime_checkable

from costbowl.core.errors import InputError, within_floats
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
from costbowl.scenes.base.cue import Ask, Cue, beat_name, unique_id
from costbowl.scenes.base.logo import Logo
from costbowl.scenes.base.proofreading import proofread
from costbowl.scenes.base.question import MOST_CHOICES, QuestionCard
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
_THINKING_TIME, _ANSWER_HOLD = 2.0, 1.2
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
        self._caption, self._title = Caption(self.renderer.clock), Title(self.entry.title)
        self._card: QuestionCard | None = None
        self._right_choice, self._story = "", style.story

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
        self.add(self._title)
        if self.style.captions == "burned":
            self.add(self._caption)

    def after_construct(self) -> None:
        self.renderer.file_writer.wants_key = False
        self.wait(_CLOSING_HOLD)
        if not self.cues:
            self._record_title()
        # A caption stays up until the next one replaces it.
        ends = [*(cue.start for cue in self.cues[1:]), self.time]
        self.cues = [replace(cue, end=end) for cue, end in zip(self.cues, ends, strict=True)]

    @contextmanager
    def beat(
        self,
        caption: str,
        shows: str = "",
        *,
        id: str = "",
        answers: bool = False,
        teaches: Ideas = (),
        recalls: Ideas = (),
    ) -> Iterator[float]:
        """One caption, and what moves meanwhile. Gives the seconds that it takes to read or speak.

        `shows` describes the picture for someone who cannot see it. A beat that `answers` the last
        `ask` ends by showing the right choice. One that only `recalls` ideas is left out of a
        joined film, once an earlier clip has had a beat that `teaches` them.
        """
        cue = self._begin(caption, shows, id)
        seconds = self._narrate(caption)
        self._caption.change(caption, seconds / self.style.pace)
        yield seconds
        least = _BREATH
        if answers and self._right_choice:
            self.play(self._title.show_answer(self._right_choice))
            least = _ANSWER_HOLD
        self._end(replace(cue, teaches=_named(teaches), recalls=_named(recalls)), seconds, least)

    def tell(self, caption: str, shows: str = "") -> None:
        """A beat in which nothing moves."""
        with self.beat(caption, shows):
            pass

    def ask(
        self,
        question: str,
        choices: Sequence[str],
        answer: int | str,
        shows: str = "",
        *,
        id: str = "",
    ) -> None:
        """A beat that shows a question and its choices, and holds while the viewer guesses.

        `answer` is the right choice, or its number, counted from 1.
        """
        number = _choice_number(choices, answer)
        cue = self._begin(question, shows, id)
        seconds = self._narrate(question, *choices) + _THINKING_TIME
        self._caption.change("", 0)
        self._card, self._right_choice = QuestionCard(question, choices), choices[number - 1]
        self.play(self._card.reveal())
        ask = Ask(tuple(map(self.dialect.plain, choices)), number)
        self._end(replace(cue, ask=ask), seconds, _THINKING_TIME)

    def _begin(self, caption: str, shows: str, name: str) -> Cue:
        """Starts a beat's section, and clears what the beat before left in the margins."""
        if not self.captions:
            self._open()
        if self._card:
            self.remove(self._card)
        self._title.hide_answer()
        self.captions.append(caption)
        plain = self.dialect.plain(caption)
        self.next_section(_section_name(plain))
        wanted = f"{type(self).__name__}.{name or beat_name(caption, plain)}"
        key = unique_id(wanted, [cue.id for cue in self.cues])
        shown, frame = self.dialect.plain(shows), self.renderer.next_frame
        return Cue(key, self.time, self.time, plain, shown, frame=frame)

    def _open(self) -> None:
        """Before the first beat: tells the teacher's story, if there is a picture to tell it of."""
        if self.time > 0:
            self._record_title()
        fixtures = Title | Caption | Logo
        story, self._story = self._story, ""
        if story and not all(isinstance(each, fixtures) for each in self.mobjects):
            with self.beat(story, id="story", recalls="story"):
                pass

    def _record_title(self) -> None:
        """Makes a beat of what has played before any caption, so that beats cover the clip."""
        title, question = self.entry.title, self.entry.question
        stops = self.dialect.plain(title).endswith(tuple(".?!。？！"))
        both = f"{title} {question}" if stops else title_then_question(title, question)
        self.captions.append(self.dialect.worded(both).strip())
        plain = self.dialect.plain(self.captions[-1])
        self._record(Cue(f"{type(self).__name__}.title", 0, self.time, plain))

    def _narrate(self, *texts: str) -> float:
        """Starts the voice, if there is one. Returns how long the texts take, before any `pace`."""
        seconds = max(reading_time(" ".join(map(self.dialect.plain, texts))), _SHORTEST_BEAT)
        if not self._voice:
            return seconds
        said = (spoken(text, self.dialect) for text in texts)
        speech = self._voice.say(next(said) + "".join(f" {choice}?" for choice in said))
        self.renderer.add_speech(speech)
        return max(seconds, len(speech) / SAMPLE_RATE * self.style.pace + _BREATH)

    def _end(self, cue: Cue, seconds: float, least_hold: float) -> None:
        """Holds the picture until the beat has lasted so many seconds."""
        self.wait(max(seconds - (self.time - cue.start) * self.style.pace, least_hold))
        self._record(cue)

    def _record(self, cue: Cue) -> None:
        # A slide is cut here, before any play that clears the stage for the next beat.
        self.renderer.file_writer.wants_key = True
        self.cues.append(replace(cue, end=self.time, hold=self.renderer.next_frame - 1))
        self.on_beat_end()


def scene_class(entry: Entry) -> type[Clip[Any]]:
    """Imports the class of a clip of the catalogue."""
    found: type[Clip[Any]] = getattr(import_module(f"costbowl.scenes.{entry.module}"), entry.name)
    return found


def _choice_number(choices: Sequence[str], answer: int | str) -> int:
    """The right choice's number, counted from 1."""
    if isinstance(choices, str) or not 2 <= len(choices) <= MOST_CHOICES:
        raise InputError(f"`ask` needs a list of 2 to {MOST_CHOICES} choices.")
    if isinstance(answer, str) and answer in choices:
        return choices.index(answer) + 1
    if type(answer) is int and 1 <= answer <= len(choices):
        return answer
    raise InputError(
        f"The answer of `ask` must be one of its choices, or a number from 1 to {len(choices)}."
    )


def _named(ideas: Ideas) -> tuple[str, ...]:
    return (ideas,) if isinstance(ideas, str) else tuple(ideas)


def _section_name(caption: str) -> str:
    """The first words of the caption, without what a file's name may not hold."""
    words = re.sub(r"[^\w ]", "", re.split(r"[.?!:](?: |$)", caption)[0].replace(".", "_")).split()
    name = " ".join(words)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME + 1].rsplit(" ", 1)[0]
