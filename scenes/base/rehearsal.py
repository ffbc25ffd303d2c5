"""Running a clip without painting or encoding it, to see what each beat ends on."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from manim import Mobject, config, tempconfig

from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.style import Style
from costbowl.scenes.base.clip import Clip, Cue
from costbowl.scenes.engine.canvas import Pixels, paint
from costbowl.scenes.engine.figure import Imprint
from costbowl.scenes.engine.lettering.typeset import Typesetter, active_typesetter
from costbowl.scenes.engine.marks import RGBA, Mark, Words


@dataclass(frozen=True)
class Shot:
    """The marks of one frame. `beat` counts from 0, which is the title."""

    beat: int
    time: float
    layers: list[Imprint]
    backdrop: RGBA
    ends_beat: bool = False
    # Copies of the mobjects that are no figures, at the end of a beat.
    stock: tuple[Mobject, ...] = ()

    @property
    def marks(self) -> list[Mark]:
        return [mark for layer in self.layers for mark in layer.marks]

    @property
    def words(self) -> list[Words]:
        return [mark for mark in self.marks if isinstance(mark, Words)]

    def pixels(self, width: int = 1920) -> Pixels:
        return paint(self.layers, self.backdrop, width)


@dataclass(frozen=True)
class Rehearsal:
    """`captions` are those of the beats after the title, as markup."""

    cues: list[Cue]
    shots: list[Shot]
    captions: list[str]
    typesetter: Typesetter

    @property
    def beat_ends(self) -> list[Shot]:
        return [shot for shot in self.shots if shot.ends_beat]


def scene_class(entry: Entry) -> type[Clip[Any]]:
    found: type[Clip[Any]] = getattr(import_module(f"costbowl.scenes.{entry.module}"), entry.name)
    return found


def rehearse(
    clip: type[Clip[Any]], facts: object, style: Style, glances: tuple[float, ...] = ()
) -> Rehearsal:
    """Takes a shot at the end of every beat, and at these shares of every play (1 is its end)."""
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
            time, backdrop = renderer.clock.value, renderer.camera.backdrop
            shots.append(Shot(beat, time, layers, backdrop, ends_beat, copies))

        renderer.glances = tuple(sorted({*glances, 1.0}))
        renderer.on_glance = lambda share: (
            take(len(scene.cues), False) if share in glances else None
        )
        scene.on_beat_end = lambda: take(len(scene.cues) - 1, True)
        scene.shoot()
    return Rehearsal(scene.cues, shots, scene.captions, active_typesetter())
