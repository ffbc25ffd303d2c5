"""The base scene, which gives plain `manim render` our camera and writer from any folder."""

import atexit
import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partialmethod

from manim import (
    BLACK,
    AnnularSector,
    Annulus,
    Dot,
    Manager,
    ManimColor,
    Mobject,
    Rectangle,
    RendererType,
    Scene,
    config,
)

from costbowl.core.errors import CostbowlError, InputError
from costbowl.scenes.engine.figure import PALETTE, FigureLayer
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, Typesetter
from costbowl.scenes.engine.marks import Palette
from costbowl.scenes.engine.renderer import Renderer
from costbowl.scenes.engine.video.writer import Mp4Writer


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Prints a `CostbowlError` and exits, where Manim's command would show a traceback."""
    try:
        yield
    except CostbowlError as error:
        error.report()
        raise SystemExit(error.exit_status) from None


@contextmanager
def _default_colour(colour: ManimColor) -> Iterator[None]:
    """Gives this colour to stock mobjects that would be white, unless the user set a default."""
    with ExitStack() as undo:
        for kind in (Mobject, Dot, Rectangle, Annulus, AnnularSector):
            if not isinstance(init := vars(kind)["__init__"], partialmethod):
                undo.callback(setattr, kind, "__init__", init)
                kind.set_default(color=colour)
        yield


@contextmanager
def _tuned_for_frames() -> Iterator[None]:
    """Collects garbage less often, and switches threads more often, within the block.

    Marks are many and hold no cycles, and the encoder's thread waits for Python at each call.
    """
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(20_000)
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class _Manager(Manager["FigureScene"]):
    """Manim's manager, with the scene's hooks before and after `construct`."""

    def construct(self) -> None:
        """Runs `before_construct`, `construct` and `after_construct`."""
        # Not `setup` and `tear_down`: only within `construct` can -n end a scene early.
        self.scene.before_construct()
        super().construct()
        self.scene.after_construct()


class FigureScene(Scene):
    """A Manim scene that can show figures, with its own renderer, palette and typesetter."""

    renderer: Renderer

    def __init__(self, palette: Palette, typesetter: Typesetter) -> None:
        if config.renderer != RendererType.CAIRO:
            raise InputError("These clips have their own renderer. Leave out --renderer=opengl.")
        # H.264 in 4:2:0 has no odd sizes.
        if config.pixel_width % 2 or config.pixel_height % 2:
            config.pixel_width += config.pixel_width % 2
            config.pixel_height += config.pixel_height % 2
        super().__init__(renderer=Renderer(palette), random_seed=0)
        self.typesetter = typesetter

    @contextmanager
    def active(self) -> Iterator[None]:
        """Makes figures use this scene's palette and typesetter, within the block."""
        with PALETTE.using(self.renderer.camera.palette), TYPESETTER.using(self.typesetter):
            yield

    def before_construct(self) -> None:
        """A hook for animations that play before `construct`."""

    def after_construct(self) -> None:
        """A hook for animations that play after `construct`."""

    def layers(self) -> list[FigureLayer]:
        """Draws every figure afresh, and returns the layers that are on screen now."""
        self.renderer.invalidate_figures(self)
        with self.active():
            return self.renderer.camera.layers(self.mobjects)[0]

    def render_or_raise(self, preview: bool = False) -> bool:
        """Renders the scene, and raises any error for the caller to report."""
        # Manim's command has attached a stock manager by now.
        self.manager = None
        _Manager(self)
        writer = self.renderer.file_writer
        try:
            writer.open()
            with (
                self.active(),
                _default_colour(ManimColor(self.renderer.camera.palette["text"])),
                _tuned_for_frames(),
            ):
                return super().render(preview)
        finally:
            writer.close()

    def render(self, preview: bool = False) -> bool:
        """Renders for Manim's command: applies its settings, and exits on an error.

        A build calls `render_or_raise` instead, as it must not heed those settings.
        """
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        # At exit Python would search all of Manim's and scipy's objects for cycles, several times.
        atexit.register(gc.freeze)
        if config.background_color != BLACK:
            self.renderer.camera.background_color = config.background_color
        writer = self.renderer.file_writer
        writer.encoder_options = config.video_encoder_options
        with exit_on_error():
            profile = {config.video_codec, config.pixel_format}
            if isinstance(writer, Mp4Writer) and profile - {"auto", "libx264", "yuv420p"}:
                raise InputError(
                    "An MP4 clip is always libx264 in yuv420p. "
                    "For another codec or pixel format, add --format mov."
                )
            return self.render_or_raise(preview)
