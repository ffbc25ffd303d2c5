"""Compares what a site shows with what its lesson would show now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from costbowl.core.text.numbers import Format
from costbowl.publish.manifest import Beat, Manifest, RecordedFigure
from costbowl.publish.subtitles import with_choices

_NONE = "(none)"


class Contents(NamedTuple):
    """What one clip says and shows."""

    figures: dict[str, RecordedFigure]
    beats: list[Beat]


class Change(NamedTuple):
    """One thing that differs, by its name: what it was, and what it is now."""

    name: str
    old: str
    new: str

    def __str__(self) -> str:
        if max(len(self.old), len(self.new)) <= 30:
            return f"{self.name}: {self.old} → {self.new}"
        return f"{self.name}\n    was: {self.old}\n    now: {self.new}"


class BeatChange(NamedTuple):
    """A beat whose words or picture differ. It may be in only one of the two versions."""

    old: Beat | None
    new: Beat | None

    @property
    def id(self) -> str:
        """The beat's id, or its time in a site from before beats had ids."""
        beat = self.new or self.old
        assert beat
        return beat.id or f"at {beat.start:.0f} s"

    @property
    def words(self) -> Change:
        """The two captions, with any choices."""
        old, new = (with_choices(beat) if beat else _NONE for beat in self)
        return Change(self.id, old, new)

    @property
    def verdict(self) -> Change | None:
        """The change, if it is more than one of figures: another sentence or another answer."""
        old, new = self
        if not (old and new):
            return self.words
        if old.ask and new.ask and old.ask.answer != new.ask.answer:
            was, now = (ask.choices[ask.answer - 1] for ask in (old.ask, new.ask))
            return Change(f"{self.id}, the answer", was, now)
        return self.words if old.says != new.says else None


@dataclass
class ClipChanges:
    """One clip's changed figures and beats."""

    figures: list[Change]
    beats: list[BeatChange]

    @staticmethod
    def between(old: Contents, new: Contents) -> "ClipChanges":
        """Pairs the beats by their ids."""
        before = {beat.id or str(index): beat for index, beat in enumerate(old.beats)}
        pairs = [BeatChange(before.pop(beat.id, None), beat) for beat in new.beats]
        pairs += [BeatChange(beat, None) for beat in before.values()]
        changed = [pair for pair in pairs if _differs(pair)]
        return ClipChanges(_changed_figures(old.figures, new.figures), changed)

    def lines(self) -> Iterator[str]:
        """Its figures, its captions, and then the beats in which only the picture differs."""
        yield from map(str, self.figures)
        words = [beat.words for beat in self.beats]
        yield from (str(each) for each in words if each.old != each.new)
        if quiet := [each.name.partition(".")[2] for each in words if each.old == each.new]:
            yield f"only the picture: {', '.join(quiet)}"


@dataclass
class Comparison:
    """All that differs, in the order in which it matters."""

    verdicts: list[Change] = field(default_factory=list)
    choices: list[Change] = field(default_factory=list)
    fit: list[Change] = field(default_factory=list)
    clips: dict[str, ClipChanges] = field(default_factory=dict)

    @property
    def sections(self) -> dict[str, list[Change]]:
        """The changes that lead the report, under their headings."""
        parts = {"Verdicts": self.verdicts, "Automatic choices": self.choices, "The fit": self.fit}
        return {heading: changes for heading, changes in parts.items() if changes}

    def lines(self) -> Iterator[str]:
        """The report as text. An item may have several rows."""
        parts = {heading: list(map(str, changes)) for heading, changes in self.sections.items()}
        parts |= {name: list(changes.lines()) for name, changes in self.clips.items()}
        for heading, items in parts.items():
            yield heading
            yield from ("  " + item.replace("\n", "\n  ") for item in items)


def compare(old: Manifest, new: Manifest, contents: Mapping[str, Contents | None]) -> Comparison:
    """Compares two manifests' choices and fits, and these clips with their old records.

    A clip whose contents are None is no longer in the lesson.
    """
    comparison, records = Comparison(), {record.name: record for record in old.records}
    for name, now in contents.items():
        if not (now and (record := records.get(name))):
            if now or name in records:
                was, becomes = ("left out", "in the lesson")[:: 1 if now else -1]
                comparison.verdicts.append(Change(name, was, becomes))
            continue
        changes = ClipChanges.between(Contents(record.figures, record.beats), now)
        if changes.figures or changes.beats:
            comparison.clips[name] = changes
        if all(beat.id for beat in record.beats):
            comparison.verdicts += filter(None, (beat.verdict for beat in changes.beats))
    comparison.choices = [
        Change(key, old.choices[key], value)
        for key, value in new.choices.items()
        if old.choices.get(key, value) != value
    ]
    comparison.fit = _changed_figures(old.fit, new.fit) if old.fit else []
    return comparison


def _differs(pair: BeatChange) -> bool:
    old, new = pair
    if not (old and new):
        return True
    return (old.caption, old.ask, old.picture) != (new.caption, new.ask, new.picture)


def _changed_figures(
    old: Mapping[str, RecordedFigure], new: Mapping[str, RecordedFigure]
) -> list[Change]:
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [Change(name, *_told_apart(old.get(name), new.get(name))) for name in names]


def _told_apart(*figures: RecordedFigure | None) -> list[str]:
    """The figures, to four digits or as many more as show that they differ."""
    values = [Fraction(each.exact or each.value) if each else None for each in figures]
    for digits in range(4, 17):
        texts = [_NONE if v is None else Format.significant(v, digits)(v) for v in values]
        if len(set(texts)) > 1:
            break
    return texts
