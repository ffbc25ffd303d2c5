"""The base scene: plain `manim render` gets our camera and writer from any folder."""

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
from costbowl.scenes.engine.figure import Imprint
from costbowl.scenes.engine.marks import Palette
from costbowl.scenes.engine.renderer import Renderer
from costbowl.scenes.engine.video.writer import Mp4Writer


@contextmanager
def one_message() -> Iterator[None]:
    """Exits with our error's message, where Manim's command would print a traceback."""
    try:
        yield
    except CostbowlError as error:
        error.report()
        raise SystemExit(error.exit_status) from None


@contextmanager
def _ink_by_default(colour: ManimColor) -> Iterator[None]:
    """Stock mobjects that would be white take this colour, unless the user has set a default."""
    with ExitStack() as undo:
        for kind in (Mobject, Dot, Rectangle, Annulus, AnnularSector):
            if not isinstance(init := vars(kind)["__init__"], partialmethod):
                undo.callback(setattr, kind, "__init__", init)
                kind.set_default(color=colour)
        yield


@contextmanager
def _tuned_for_frames() -> Iterator[None]:
    """Marks are many and hold no cycles, and the encoder's thread waits for Python at each call."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(20_000)
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class _Director(Manager["Film"]):
    def construct(self) -> None:
        # Not `setup` and `tear_down`: only within `construct` can -n end a scene early.
        self.scene.before_story()
        super().construct()
        self.scene.after_story()


class Film(Scene):
    """A scene of figures."""

    renderer: Renderer

    def __init__(self, palette: Palette) -> None:
        if config.renderer != RendererType.CAIRO:
            raise InputError("These clips have their own renderer. Leave out --renderer=opengl.")
        # H.264 in 4:2:0 has no odd sizes.
        if config.pixel_width % 2 or config.pixel_height % 2:
            config.pixel_width += config.pixel_width % 2
            config.pixel_height += config.pixel_height % 2
        super().__init__(renderer=Renderer(palette), random_seed=0)

    def before_story(self) -> None:
        """Plays before `construct`."""

    def after_story(self) -> None:
        """Plays after `construct`."""

    def layers(self) -> list[Imprint]:
        """What is on screen now."""
        self.renderer.refresh(self)
        return self.renderer.camera.layers(self.mobjects)[0]

    def shoot(self, preview: bool = False) -> bool:
        """Renders, raising our errors for the caller to report."""
        # Manim's command has attached a stock manager by now.
        self.manager = None
        _Director(self)
        writer = self.renderer.file_writer
        try:
            writer.open()
            with (
                _ink_by_default(ManimColor(self.renderer.camera.palette["text"])),
                _tuned_for_frames(),
            ):
                return super().render(preview)
        finally:
            writer.close()

    def render(self, preview: bool = False) -> bool:
        """For Manim's command, whose settings a build must not heed."""
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        # At exit Python would search all of Manim's and scipy's objects for cycles, several times.
        atexit.register(gc.freeze)
        if config.background_color != BLACK:
            self.renderer.camera.background_color = config.background_color
        writer = self.renderer.file_writer
        writer.encoder_options = config.video_encoder_options
        with one_message():
            profile = {config.video_codec, config.pixel_format}
            if isinstance(writer, Mp4Writer) and profile - {"auto", "libx264", "yuv420p"}:
                raise InputError(
                    "An MP4 clip is always libx264 in yuv420p. "
                    "For another codec or pixel format, add --format mov."
                )
            return self.shoot(preview)
