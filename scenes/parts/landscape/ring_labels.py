"""Chooses where on a sampled surface the heights of its rings are written."""

from fractions import Fraction

import numpy as np

from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.parts.landscape.view import LandscapeView

_MOST = 3
# In pixels: labels are wider than tall, and further off than this is no better.
_SHAPE, _FAR_ENOUGH, _TOO_NEAR = np.array([0.42, 1.0]), 90, 44


def ring_label_places(view: LandscapeView, avoided: Array) -> list[tuple[Fraction, Array]]:
    """For a few rings, their J and a floor point that is in sight and clear of those avoided."""
    field, places = view.terrain, []
    taken = view.surface(avoided)
    for level in field.levels[:: max(1, -(-len(field.levels) // _MOST))]:
        points = np.concatenate([np.zeros((0, 2)), *field.contours[level]])[::4]
        points = points[np.abs(points).max(axis=1, initial=0) < 0.86]
        if not len(points := points[view.sees(points)]):
            continue
        pixels = view.surface(points)
        gaps = np.linalg.norm((pixels[:, np.newaxis] - taken) * _SHAPE, axis=2)
        room = gaps.min(axis=1, initial=_FAR_ENOUGH)
        # Where the ground is gentle, a label touches no ring but its own.
        steepness = np.hypot(*field.slopes(points).T)
        best = int(np.argmax(room - 25 * steepness.clip(0.25)))
        if room[best] > _TOO_NEAR:
            places.append((field.rings[level], points[best]))
            taken = np.vstack([taken, pixels[best]])
    return places
