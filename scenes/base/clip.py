"""The base class of every clip: a list of beats under a title."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, runtime_checkable

from costbowl.core.errors import InputError, within_floats
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.catalogue import clip_names
from costbowl.core.lessons.edits import STORY, unreached_notice
from costbowl.core.lessons.entry import Entry, entry_of, title_from
from costbowl.core.lessons.lesson import Lesson, load_lesson
from costbowl.core.lessons.settings import MOST_CHOICES
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import palette
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import ids_in
from costbowl.core.text.punctuation import title_then_question
from costbowl.core.text.reading_time import reading_time
from costbowl.scenes.base.beat_ids import beat_name, unique_id, unreached
from costbowl.scenes.base.captions import Caption, Title
from costbowl.scenes.base.cue import Ask, Cue, picture_hash
from costbowl.scenes.base.logo import Logo
from costbowl.scenes.base.narration import Narrator
from costbowl.scenes.base.proofreading import proofread
from costbowl.scenes.base.question import QuestionCard
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE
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
# Messages that come and go with a figure's digits, and change no verdict.
_FIGURES_IN_WORDS = ("wording.about",)
# The name of each clip that has been defined, of which a lesson file may skip beats.
_CLIP_CLASSES: list[str] = []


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
        _CLIP_CLASSES.append(name := cls.__name__)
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
            style = lesson.style.of_clip(type(self).__name__)
            lesson.style.edits.check_clips([*clip_names(lesson.settings), *_CLIP_CLASSES])
            notices = map(unreached_notice, proofread(type(self), facts, style))
            self._prepare(facts, style)
            lesson.report_skipped()
            print(*(f"{notice}\n" for notice in notices), sep="", end="", file=sys.stderr)

    def _prepare(self, facts: F, style: Style) -> None:
        """Initialises the scene from its facts and style, with no beats played yet."""
        self.facts, self.style = facts, style
        self.cues: list[Cue] = []
        self.captions: list[str] = []
        self.on_beat_end: Callable[[], None] = lambda: None
        self.dialect = style.dialect(self.input_letter())
        colours = palette(style.theme, style.colours)
        super().__init__(colours, Typesetter(self.dialect, frozenset(colours), style.font))
        self.renderer.pace = style.pace
        self._narrator = Narrator(style, self.dialect)
        # The ids of the beats so far, skipped ones too; and of those edited that never came.
        self._reached: list[str] = []
        self.unreached: list[str] = []
        self._caption, self._title = Caption(self.renderer.clock), Title(self.entry.title)
        self._card: QuestionCard | None = None
        self._right_choice, self._own_answer, self._story = "", "", style.story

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
        """Holds the last frame, notes edits whose beat never came, and sets each cue's end."""
        self.unreached = unreached(self.style.edits.ids, self._reached, type(self))
        if self._reached and not self.cues:
            name = type(self).__name__
            raise InputError(f"`skip` has every beat of {name}. Leave it out of `clips` instead.")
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
        if not (cue := self._begin(caption, shows, id)):
            yield _SHORTEST_BEAT
            return
        seconds = self._narrate(cue, caption)
        self._caption.change(caption, seconds / self.style.pace)
        yield seconds
        shown = [self._right_choice * answers, self._own_answer]
        self._own_answer = ""
        for choice in filter(None, shown):
            self._title.hide_answer()
            self.play(self._title.show_answer(choice))
            self.wait(_ANSWER_HOLD - _BREATH)
        self._end(replace(cue, teaches=_named(teaches), recalls=_named(recalls)), seconds, _BREATH)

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
        asked = self._ask(question, choices, number, shows, id)
        self._right_choice = choices[number - 1] if asked else ""

    def _ask(
        self, question: str, choices: Sequence[str], number: int, shows: str, name: str
    ) -> bool:
        """Plays a question's beat, and says whether it did: a teacher may have skipped it."""
        if not (cue := self._begin(question, shows, name)):
            return False
        seconds = self._narrate(cue, question, choices) + _THINKING_TIME
        self._caption.change("", 0)
        self._card = QuestionCard(question, choices)
        self.play(self._card.reveal())
        ask = Ask(tuple(map(self.dialect.plain, choices)), number)
        self._end(replace(cue, ask=ask), seconds, _THINKING_TIME)
        return True

    def _begin(self, caption: str, shows: str, name: str) -> Cue | None:
        """Starts a beat, after any question of the teacher's. None if the teacher skips it."""
        if not self._reached:
            self._open()
        plain, edits = self.dialect.plain(caption), self.style.edits
        name = name or beat_name(caption, plain)
        self._reached.append(key := unique_id(f"{type(self).__name__}.{name}", self._reached))
        for own in (each for each in edits.questions if each.before == key):
            if self._ask(own.question, own.choices, own.answer, "", f"before_{name}"):
                self._own_answer = own.choices[own.answer - 1]
        # A cut lasts until the next beat, so that no caption stands over another beat's picture.
        self.renderer.cut(key in edits.skip)
        if key in edits.skip:
            return None
        if self._card:
            self.remove(self._card)
        self._title.hide_answer()
        self.captions.append(caption)
        self.next_section(_section_name(plain))
        shown, frame = self.dialect.plain(shows), self.renderer.next_frame
        says = tuple(each for each in ids_in(caption) if not each.startswith(_FIGURES_IN_WORDS))
        return Cue(key, self.time, self.time, plain, shown, frame=frame, says=says)

    def _open(self) -> None:
        """Before the first beat: tells the teacher's story, if there is a picture to tell it of."""
        if self.time > 0 and not self.cues:
            self._record_title()
        staged = [each for each in self.mobjects if not isinstance(each, Title | Caption | Logo)]
        story, self._story = self._story, ""
        if story and any(each.family_members_with_points() for each in staged):
            with self.beat(story, id=STORY, recalls=STORY):
                pass

    def _record_title(self) -> None:
        """Makes a beat of what has played before any caption, so that beats cover the clip."""
        title, question = self.entry.title, self.entry.question
        stops = self.dialect.plain(title).endswith(tuple(".?!。？！"))
        both = f"{title} {question}" if stops else title_then_question(title, question)
        self.captions.append(self.dialect.worded(both).strip())
        plain = self.dialect.plain(self.captions[-1])
        self._record(Cue(f"{type(self).__name__}.title", 0, self.time, plain))

    def _narrate(self, cue: Cue, caption: str, choices: Sequence[str] = ()) -> float:
        """Starts any speech. Returns how long the beat's words take, before any `pace`."""
        words = " ".join(map(self.dialect.plain, [caption, *choices]))
        seconds = max(reading_time(words), _SHORTEST_BEAT)
        if (speech := self._narrator.speech(cue.id, caption, choices)) is None:
            return seconds
        self.renderer.add_speech(speech)
        return max(seconds, len(speech) / SAMPLE_RATE * self.style.pace + _BREATH)

    def _end(self, cue: Cue, seconds: float, least_hold: float) -> None:
        """Holds the picture until the beat has lasted so many seconds."""
        self.wait(max(seconds - (self.time - cue.start) * self.style.pace, least_hold))
        self._record(cue)

    def _record(self, cue: Cue) -> None:
        # A slide is cut here, before any play that clears the stage for the next beat.
        self.renderer.file_writer.wants_key = True
        hold, picture = self.renderer.next_frame - 1, picture_hash(self.layers())
        self.cues.append(replace(cue, end=self.time, hold=hold, picture=picture))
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
