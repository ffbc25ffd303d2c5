"""Plays a clip without painting or encoding it, and keeps the marks of chosen frames."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from manim import Mobject, config, tempconfig

from costbowl.core.lessons.style import Style
from costbowl.scenes.base.cue import Cue
from costbowl.scenes.engine.canvas import Pixels, paint
from costbowl.scenes.engine.figure import FigureLayer
from costbowl.scenes.engine.lettering.typeset import Typesetter
from costbowl.scenes.engine.marks import RGBA, Mark, Words
from costbowl.scenes.engine.renderer import Renderer


class Playable(Protocol):
    """What a rehearsal needs of a `Clip`."""

    renderer: Renderer
    typesetter: Typesetter
    mobjects: list[Mobject]
    cues: list[Cue]
    captions: list[str]
    unreached: list[str]
    on_beat_end: Callable[[], None]

    def render_or_raise(self) -> bool: ...


class ClipClass(Protocol):
    """A subclass of `Clip`: it makes a clip from facts and a style."""

    def __call__(self, *, given: tuple[Any, Style]) -> Playable: ...


@dataclass(frozen=True)
class Shot:
    """The marks of one frame. `beat` is the index of its cue."""

    beat: int
    time: float
    layers: list[FigureLayer]
    background_rgba: RGBA
    ends_beat: bool = False
    # Copies of the mobjects that are no figures, at the end of a beat.
    stock: tuple[Mobject, ...] = ()

    @property
    def marks(self) -> list[Mark]:
        """The marks of all its figures, bottom first."""
        return [mark for layer in self.layers for mark in layer.marks]

    @property
    def words(self) -> list[Words]:
        """The marks that are text."""
        return [mark for mark in self.marks if isinstance(mark, Words)]

    def pixels(self, width: int = 1920) -> Pixels:
        """Paints its figures as an RGBA picture of this width."""
        return paint(self.layers, self.background_rgba, width)


@dataclass(frozen=True)
class Rehearsal:
    """What a clip did: its cues, the shots taken, and each cue's caption as markup."""

    cues: list[Cue]
    shots: list[Shot]
    captions: list[str]
    typesetter: Typesetter
    first_frame: Shot
    # The ids of edited beats that this data does not reach.
    unreached: list[str]

    @property
    def beat_ends(self) -> list[Shot]:
        """The shots that were taken at the end of a beat."""
        return [shot for shot in self.shots if shot.ends_beat]


def rehearse(
    clip: ClipClass, facts: object, style: Style, sample_at: tuple[float, ...] = ()
) -> Rehearsal:
    """Plays a clip without video, and takes a shot at the end of every beat.

    It takes more at each share of every play that is in `sample_at`, where 1 is the play's end.
    """
    shots: list[Shot] = []
    with tempconfig({"dry_run": True, "verbosity": "ERROR", "pixel_width": 16, "pixel_height": 10}):
        scene = clip(given=(facts, style))
        # The camera stays tiny, but stock `Text` is laid out on a page of this size.
        config.frame_size = 1920, 1080
        renderer = scene.renderer

        def take(beat: int, ends_beat: bool) -> None:
            # As in the film, a figure is drawn again within a play only if a knob has turned.
            layers, stock = renderer.camera.layers(scene.mobjects)
            copies = tuple(each.copy() for each in stock if ends_beat and each.has_points())
            time, background_rgba = renderer.clock.value, renderer.camera.background_rgba
            shots.append(Shot(beat, time, layers, background_rgba, ends_beat, copies))

        shares = tuple(sorted({*sample_at, 1.0}))

        def on_sample(share: float) -> None:
            if share in sample_at or not shots:
                take(len(scene.cues), False)
            renderer.sample_at = shares

        # The first play is also sampled at its very start.
        renderer.sample_at, renderer.on_sample = (0.0, *shares), on_sample
        scene.on_beat_end = lambda: take(len(scene.cues) - 1, True)
        scene.render_or_raise()
    return Rehearsal(
        scene.cues, shots[1:], scene.captions, scene.typesetter, shots[0], scene.unreached
    )
