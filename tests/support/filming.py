"""The film's shortcuts (kept marks, kept pictures, repainted patches) against doing it all anew."""

import numpy as np
from manim import tempconfig

from costbowl.scenes.engine.canvas import paint, rasterise
from costbowl.scenes.engine.marks import Words
from costbowl.scenes.engine.video.planes import Planes

_WIDTH, _HEIGHT = 320, 180
_SAMPLE_AT = (0.3, 0.6, 1.0)
# A kept layer is blended in two steps, each of which rounds.
_ROUNDING = 12


def _by_value(layers):
    """A layout equals only itself, and a formula makes new ones each time it is drawn."""

    def value(mark):
        return mark._replace(layout=mark.layout.glyphs) if isinstance(mark, Words) else mark

    return [layer._replace(marks=list(map(value, layer.marks))) for layer in layers]


def stale_frames(clip, facts, style):
    """Films three frames of every play, and says what is wrong with each that is not as new."""
    faults = []
    size = {"pixel_width": _WIDTH, "pixel_height": _HEIGHT}
    with tempconfig({"dry_run": True, "verbosity": "ERROR", **size}):
        scene = clip(given=(facts, style))
        renderer, planes = scene.renderer, Planes(_WIDTH, _HEIGHT)
        camera = renderer.camera

        def compare(share):
            when = f"play {renderer.num_plays} at {share}"
            if (changed := planes.update(rasterise(camera.record(scene.mobjects)))).size:
                planes.convert(changed)
            # The first frame of a play is drawn anew in the film too.
            if share == _SAMPLE_AT[0]:
                return
            filmed, fresh = camera.layers(scene.mobjects)[0], scene.layers()
            if filmed != fresh and _by_value(filmed) != _by_value(fresh):
                faults.append(f"{when}: stale marks")
            elif share < 1:
                anew = paint(fresh, camera.background_rgba, _WIDTH)
                if np.abs(planes.pixels.astype(np.int16) - anew).max() > _ROUNDING:
                    faults.append(f"{when}: stale pixels")

        renderer.sample_at, renderer.on_sample = _SAMPLE_AT, compare
        scene.render_or_raise()
        whole = Planes(_WIDTH, _HEIGHT)
        whole.convert(whole.update({camera.patch_canvas.whole: planes.pixels}))
        if not np.array_equal(planes.frame.to_ndarray(), whole.frame.to_ndarray()):
            faults.append("the encoder's planes are stale")
    return faults
