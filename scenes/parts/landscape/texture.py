"""A sampled surface's colours: its heights as tones, lit once from a fixed direction."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.parts.surface.light import Stops, lit_colours
from costbowl.scenes.parts.surface.sampled_field import GRID, SampledField
from costbowl.scenes.parts.surface.shots import Orientation

# The light stands this many degrees round from the camera's first place, and high up.
_LIGHT_AZIMUTH, _LIGHT_LEAN = -55, 0.62
# Slopes are lit as if steeper than they are drawn, so that a shallow dip shows.
_RELIEF = 1.5
# A surface that stays above this height does not reach the darkest tone, so that a shallow groove
# in a high plain looks shallow.
_DARKEST_BELOW = 0.15
_MOST_GAMMA = 2.0


@dataclass(frozen=True, eq=False)
class Texture:
    """The colour of each of a field's samples, for a camera that starts at this azimuth."""

    field: SampledField
    azimuth: float
    stops: Stops
    contrast: float

    @cached_property
    def pixels(self) -> NDArray[np.uint32]:
        """Packed RGBA, in the order of the field's samples."""
        heights = self.field.heights.astype(np.float32)
        by_q, by_p = np.gradient(heights * _RELIEF, float(GRID[1] - GRID[0]))
        p, q = (Orientation().toward(self.azimuth + _LIGHT_AZIMUTH) * _LIGHT_LEAN).tolist()
        upward = (1 - _LIGHT_LEAN**2) ** 0.5
        facing = (upward - by_p * p - by_q * q) / np.sqrt(1 + by_p * by_p + by_q * by_q)
        shades = 1 + (0.72 * facing - 0.58).clip(-0.62) * self.contrast
        lowest = min(self.field.lowest, _DARKEST_BELOW)
        tones = (heights - lowest) / max(float(heights.max()) - lowest, 1e-6)
        # Where most of the surface is high, the tones are spread so that it is not all one colour.
        tones **= min(_MOST_GAMMA, max(1.0, log(0.5) / log(min(max(tones.mean(), 0.5), 0.99))))
        return lit_colours(self.stops, 1.0, tones, shades).ravel()


texture_of = lru_cache(maxsize=4)(Texture)
