"""Plays animations frame by frame, with no partial-movie cache that could serve a stale one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from manim import CairoRenderer, Camera, ManimColor, Mobject, Scene, color_to_int_rgba

from costbowl.scenes.engine.audio.sound import Samples
from costbowl.scenes.engine.canvas import Canvas, Draft, develop, paste
from costbowl.scenes.engine.figure import Figure, Imprint, sort_out
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.marks import RGBA, Palette
from costbowl.scenes.engine.pose import PIXELS_A_UNIT
from costbowl.scenes.engine.video.writer import Writer, writer_for


class FigureCamera(Camera):
    """Paints figures, then any stock mobjects over them in Manim's own way."""

    palette: Palette = {}  # noqa: RUF012
    background: Any
    # What was drafted last, if the camera's own pixels do not show it yet.
    _unpainted: list[Imprint] | None = None

    @property
    def pixel_array(self) -> Any:
        if self._unpainted is not None:
            self.shoot(self._unpainted, [])
        return self._pixels

    @pixel_array.setter
    def pixel_array(self, pixels: Any) -> None:
        self._pixels, self._unpainted = pixels, None

    def load(self, palette: Palette) -> None:
        self.palette = Figure.active_palette = dict(palette)
        self.background_color = ManimColor(palette["background"])
        # Stock mobjects keep their places among the figures in a picture of any shape.
        unit = self.easel.scale * PIXELS_A_UNIT
        self.frame_width, self.frame_height = self.pixel_width / unit, self.pixel_height / unit

    def init_background(self) -> None:
        """Manim calls this whenever the background's colour or opacity is set."""
        # Manim's own fills its picture a byte at a time, which takes as long as several frames.
        colour = color_to_int_rgba(self.background_color, self.background_opacity)
        row = np.tile(colour.astype(np.uint8), (1, self.pixel_width, 1))
        self.background = row.repeat(self.pixel_height, axis=0)
        if self.palette:
            red, green, blue = ManimColor(self.background_color).to_rgb().tolist()
            self.palette["background"] = red, green, blue
            self.backdrop: RGBA = red, green, blue, self.background_opacity
            self.easel = Canvas(self.pixel_width, self.pixel_height, self.backdrop)

    def layers(self, mobjects: Iterable[Mobject]) -> tuple[list[Imprint], list[Mobject]]:
        figures, stock = sort_out(mobjects)
        return [layer for figure in figures if (layer := figure.layer(self.palette))], stock

    def draft(self, mobjects: Iterable[Mobject]) -> Draft:
        """What has changed since the draft before."""
        layers, stock = self.layers(mobjects)
        if not stock:
            self._unpainted = layers
            return self.easel.draft(layers)
        # Stock mobjects cannot wait to be painted, as they will have moved on by then.
        self.shoot(layers, stock)
        pixels = self._pixels.copy()
        return {self.easel.whole: lambda: pixels}

    def shoot(self, layers: list[Imprint], stock: list[Mobject]) -> None:
        """Paints the camera's own pixels."""
        self._unpainted = None
        self.easel.spoil()
        paste(develop(self.easel.draft(layers)), self._pixels)
        self.capture_mobjects(stock, include_submobjects=False)
        self.easel.spoil()


class Renderer(CairoRenderer):
    """Keeps time in seconds, so that captions fall at the same moments at any frame rate."""

    camera: FigureCamera
    file_writer: Writer

    def __init__(self, palette: Palette) -> None:
        factory: Any = writer_for
        super().__init__(file_writer_class=factory, camera_class=FigureCamera)
        self.camera.load(palette)
        self.clock = Knob(0.0)
        self._filmed = 0
        # A play lasts its run time over this.
        self.pace = 1.0
        self.on_play_end: Callable[[], None] = lambda: None
        # In a rehearsal nothing is painted; this is called at these shares of each play instead.
        self.on_glance: Callable[[float], None] | None = None
        self.glances: tuple[float, ...] = (1.0,)

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        self.skip_animations = self._original_skipping_status
        self.update_skipping_status()
        scene.compile_animation_data(*args, **kwargs)
        animations = scene.animations or []
        filming = (
            not (self.skip_animations or self.on_glance) and self.file_writer.output_spec.enabled
        )
        self.file_writer.add_partial_movie_file(f"{self.num_plays:05}" if filming else None)
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        self.refresh(scene)
        # A figure may read a tracker, a stock mobject or an updater's work, and no knob tells.
        self._knobs_tell_all = not scene.updaters and not any(
            mobject.updaters or (not isinstance(mobject, Figure) and mobject.has_points())
            for mobject in scene.get_mobject_family_members()
        )

        if filming:
            self.file_writer.begin_animation(True, animation_index=self.num_plays)
            self._film(scene)
            self.file_writer.end_animation(True)
        else:
            # Only frame by frame can a `wait_until` find its end.
            waited = scene.stop_condition and list(self._frames(scene))
            for share in self.glances:
                if not waited:
                    self._advance(scene, share)
                if self.on_glance:
                    self.on_glance(share)
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self.time += scene.duration / self.pace
        self.num_plays += 1
        self.on_play_end()

    @property
    def next_frame(self) -> int:
        """A play shorter than a frame still gets one, which the next play gives back."""
        return max(round(self.time * self.camera.frame_rate), self._filmed)

    def speak(self, speech: Samples) -> None:
        """The speech starts with the next frame, and so within its own section."""
        self.file_writer.sounds.append((self.next_frame / self.camera.frame_rate, speech))

    def _film(self, scene: Scene) -> None:
        for frame in self._frames(scene):
            if self.file_writer.in_new_section:
                self.camera.easel.spoil()
            self.file_writer.add_frame(self.camera.draft(scene.mobjects), frame)
            self._filmed = frame + 1

    def _frames(self, scene: Scene) -> Iterator[int]:
        """Brings the scene to each frame of this play, and gives the frame's number."""
        rate = self.camera.frame_rate
        first = self.next_frame
        count = max(1, round((self.time + scene.duration / self.pace) * rate) - first)
        for index in range(count):
            # The last frame shows the final state, which Manim's own loop stops short of.
            self._advance(scene, (index + 1) / count)
            yield first + index
            if scene.stop_condition and scene.stop_condition():
                scene.duration = ((first + index + 1) / rate - self.time) * self.pace
                return

    def _advance(self, scene: Scene, share: float) -> None:
        self.clock.value = self.time + scene.duration * share / self.pace
        scene.update_to_time(scene.duration * share)
        if not self._knobs_tell_all:
            self.refresh(scene)

    def refresh(self, scene: Scene) -> None:
        for figure in sort_out(scene.mobjects)[0]:
            figure.forget()

    def update_frame(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        self.refresh(scene)
        self.camera.shoot(*self.camera.layers(scene.mobjects))
