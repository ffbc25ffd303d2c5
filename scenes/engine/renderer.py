"""The camera and the renderer, which play animations frame by frame.

They keep no cache of partial movies, which could serve a stale one.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from manim import CairoRenderer, Camera, ManimColor, Mobject, Scene, color_to_int_rgba

from costbowl.scenes.engine.audio.sound import Samples
from costbowl.scenes.engine.canvas import Canvas, RecordedPatches, paste, rasterise
from costbowl.scenes.engine.figure import Figure, FigureLayer, split_figures
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.marks import RGBA, Palette
from costbowl.scenes.engine.pose import PIXELS_A_UNIT
from costbowl.scenes.engine.video.writer import Writer, writer_for


class FigureCamera(Camera):
    """A camera that paints figures, and then any stock mobjects over them as Manim does."""

    palette: Palette = {}  # noqa: RUF012
    background: Any
    # What was recorded last, if the camera's own pixels do not show it yet.
    _unpainted: list[FigureLayer] | None = None

    @property
    def pixel_array(self) -> Any:
        """The pixels of the latest frame, which are painted only when asked for."""
        if self._unpainted is not None:
            self.paint(self._unpainted, [])
        return self._pixels

    @pixel_array.setter
    def pixel_array(self, pixels: Any) -> None:
        self._pixels, self._unpainted = pixels, None

    def set_palette(self, palette: Palette) -> None:
        """Sets the theme's colours and the background, and sizes Manim's frame."""
        self.palette = dict(palette)
        self.background_color = ManimColor(palette["background"])
        # Stock mobjects keep their places among the figures in a picture of any shape.
        unit = self.patch_canvas.scale * PIXELS_A_UNIT
        self.frame_width, self.frame_height = self.pixel_width / unit, self.pixel_height / unit

    def init_background(self) -> None:
        """Fills the background. Manim calls this whenever its colour or opacity is set."""
        # Manim's own fills its picture a byte at a time, which takes as long as several frames.
        colour = color_to_int_rgba(self.background_color, self.background_opacity)
        row = np.tile(colour.astype(np.uint8), (1, self.pixel_width, 1))
        self.background = row.repeat(self.pixel_height, axis=0)
        if self.palette:
            red, green, blue = ManimColor(self.background_color).to_rgb().tolist()
            self.palette["background"] = red, green, blue
            self.background_rgba: RGBA = red, green, blue, self.background_opacity
            self.patch_canvas = Canvas(self.pixel_width, self.pixel_height, self.background_rgba)

    def layers(self, mobjects: Iterable[Mobject]) -> tuple[list[FigureLayer], list[Mobject]]:
        """The layers of the visible figures, and the stock mobjects, each bottom first."""
        figures, stock = split_figures(mobjects)
        return [layer for figure in figures if (layer := figure.layer(self.palette))], stock

    def record(self, mobjects: Iterable[Mobject]) -> RecordedPatches:
        """Records how to paint the patches that have changed since the last frame."""
        layers, stock = self.layers(mobjects)
        if not stock:
            self._unpainted = layers
            return self.patch_canvas.record(layers)
        # Stock mobjects cannot wait to be painted, as they will have moved on by then.
        self.paint(layers, stock)
        pixels = self._pixels.copy()
        return {self.patch_canvas.whole: lambda: pixels}

    def paint(self, layers: list[FigureLayer], stock: list[Mobject]) -> None:
        """Paints a whole frame into the camera's own pixels."""
        self._unpainted = None
        self.patch_canvas.invalidate()
        paste(rasterise(self.patch_canvas.record(layers)), self._pixels)
        self.capture_mobjects(stock, include_submobjects=False)
        self.patch_canvas.invalidate()


class Renderer(CairoRenderer):
    """Plays a scene's animations, and hands each frame to the writer.

    It keeps time in seconds, so that captions fall at the same moments at any frame rate.
    """

    camera: FigureCamera
    file_writer: Writer

    def __init__(self, palette: Palette) -> None:
        factory: Any = writer_for
        super().__init__(file_writer_class=factory, camera_class=FigureCamera)
        self.camera.set_palette(palette)
        self.clock = Knob(0.0)
        self._frames_written = 0
        # A play lasts its run time over this.
        self.pace = 1.0
        self.is_cutting = False
        self.on_play_end: Callable[[], None] = lambda: None
        # In a rehearsal nothing is painted; this is called at these shares of each play instead.
        self.on_sample: Callable[[float], None] | None = None
        self.sample_at: tuple[float, ...] = (1.0,)

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        """Runs one `play`: writes its frames, or only samples it if no video is wanted."""
        if self.is_cutting:
            self._jump_to_end(scene, *args, **kwargs)
            return
        self.skip_animations = self._original_skipping_status
        self.update_skipping_status()
        scene.compile_animation_data(*args, **kwargs)
        writing = (
            not (self.skip_animations or self.on_sample) and self.file_writer.output_spec.enabled
        )
        self.file_writer.add_partial_movie_file(f"{self.num_plays:05}" if writing else None)
        self._begin_play(scene)
        # A figure may read a tracker, a stock mobject or an updater's work, and no knob tells.
        self._only_knobs_change = not scene.updaters and not any(
            mobject.updaters or (not isinstance(mobject, Figure) and mobject.has_points())
            for mobject in scene.get_mobject_family_members()
        )

        if writing:
            self.file_writer.begin_animation(True, animation_index=self.num_plays)
            self._write_frames(scene)
            self.file_writer.end_animation(True)
        else:
            # Only frame by frame can a `wait_until` find its end.
            waited = scene.stop_condition and list(self._frames(scene))
            for share in self.sample_at:
                if not waited:
                    self._advance(scene, share)
                if self.on_sample:
                    self.on_sample(share)
        self._finish_play(scene)
        self.time += scene.duration / self.pace
        self.num_plays += 1
        self.on_play_end()

    def cut(self, is_cutting: bool) -> None:
        """Starts or ends a cut, within which plays take no time and sounds are left out."""
        if is_cutting != self.is_cutting:
            self.is_cutting = is_cutting
            self.skip_animations = is_cutting or self._original_skipping_status

    def _jump_to_end(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        self._begin_play(scene)
        scene.update_to_time(scene.duration)
        self._finish_play(scene)

    def _begin_play(self, scene: Scene) -> None:
        for animation in scene.animations or []:
            animation._setup_scene(scene)
            animation.begin()
        self.invalidate_figures(scene)

    def _finish_play(self, scene: Scene) -> None:
        for animation in scene.animations or []:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)

    @property
    def next_frame(self) -> int:
        """The number of the next frame to be written.

        A play shorter than a frame still gets one, which the next play gives back.
        """
        return max(round(self.time * self.camera.frame_rate), self._frames_written)

    def add_speech(self, speech: Samples) -> None:
        """Adds narration that starts with the next frame, and so within its own section."""
        self.file_writer.sounds.append((self.next_frame / self.camera.frame_rate, speech))

    def _write_frames(self, scene: Scene) -> None:
        for frame in self._frames(scene):
            if self.file_writer.in_new_section:
                self.camera.patch_canvas.invalidate()
            self.file_writer.add_frame(self.camera.record(scene.mobjects), frame)
            self._frames_written = frame + 1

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
        if not self._only_knobs_change:
            self.invalidate_figures(scene)

    def invalidate_figures(self, scene: Scene) -> None:
        """Makes every figure of the scene draw itself again."""
        for figure in split_figures(scene.mobjects)[0]:
            figure.invalidate()

    def update_frame(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        """Paints the scene as it is now into the camera, for a still."""
        self.invalidate_figures(scene)
        self.camera.paint(*self.camera.layers(scene.mobjects))
