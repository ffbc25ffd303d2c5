"""The screens of the course page, in the order in which a student meets them."""

from dataclasses import dataclass

from costbowl.core.lessons.catalogue import sections_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.text.markup import literal
from costbowl.publish.manifest import ClipRecord
from costbowl.publish.page import words
from costbowl.publish.page.playground_words import HEADINGS
from costbowl.publish.page.playgrounds import Playground
from costbowl.publish.page.review import review_items
from costbowl.publish.page.words import WORDS


@dataclass(frozen=True)
class Stop:
    """One screen of the course page: a clip, a playground, a review or the data.

    "Stop" is the word of the page's scripts, and of the messages in docs/site-reference.md.
    `kind` names the template that shows its `content`. `location` tells the student where they
    are, as "Part 2" does. Words are in markup.
    """

    id: str
    kind: str
    title: str
    location: str
    content: object = None
    number: int | None = None


@dataclass(frozen=True)
class Part:
    """A titled section of the table of contents, with its stops."""

    id: str
    label: str
    title: str
    stops: list[Stop]


def outline(lesson: Lesson, clips: list[ClipRecord], playgrounds: list[Playground]) -> list[Part]:
    """The course page's parts, each with its clips, playgrounds and review in order.

    A playground follows the clips that prepare for it, and is left out if the lesson has none.
    """
    numbers = {clip.name: number for number, clip in enumerate(clips, 1)}
    playgrounds_after = _playgrounds_by_clip(playgrounds, numbers)
    parts, items = [], review_items(lesson, clips)
    for section in sections_of(numbers):
        label, stops = words.part_number(section.number), []
        for number in map(numbers.__getitem__, section.names):
            clip, location = clips[number - 1], words.clip_number(number, len(clips))
            stops.append(Stop(clip.name, "clip", literal(clip.title), location, clip, number))
            stops += playgrounds_after.get(number, [])
        if questions := [item for item in items if item.clip.name in section.names]:
            stops.append(
                Stop(f"review-{section.number}", "review", WORDS["review"], label, questions)
            )
        parts.append(Part(f"part-{section.number}", label, section.title, stops))
    data = Stop("data", "data", WORDS["data"], WORDS["data"])
    return [*parts, Part("part-more", "", WORDS["more"], [data])]


def _playgrounds_by_clip(
    playgrounds: list[Playground], numbers: dict[str, int]
) -> dict[int, list[Stop]]:
    """The playgrounds' stops, by the number of the last clip that prepares for each, if any."""
    stops: dict[int, list[Stop]] = {}
    for each in playgrounds:
        if preparing := [numbers[name] for name in each.follows if name in numbers]:
            stop = Stop(each.name, "playground", HEADINGS[each.name].title, WORDS["try_it"], each)
            stops.setdefault(max(preparing), []).append(stop)
    return stops
