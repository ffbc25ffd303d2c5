"""Prints the worst SSIM in some built clips: python fidelity.py SCENES MOVIE...

It draws with whichever costbowl is on the path, so it uses only what every version has.
"""

import sys
from importlib import import_module
from itertools import count
from pathlib import Path

import av
import numpy as np
from manim import tempconfig
from scipy.ndimage import uniform_filter

# A prime, so that the sample takes in every place in the pattern of P-frames and B-frames.
_EVERY = 211
_BT709_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32) * 219 / 255


def ssim(a: np.ndarray, b: np.ndarray) -> float:
    mean_a, mean_b = uniform_filter(a, 8), uniform_filter(b, 8)
    squares = mean_a**2 + mean_b**2
    variances = uniform_filter(a * a + b * b, 8) - squares
    covariance = uniform_filter(a * b, 8) - mean_a * mean_b
    dark, flat = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    likeness = (2 * mean_a * mean_b + dark) * (2 * covariance + flat)
    return float(np.mean(likeness / ((squares + dark) * (variances + flat))))


def least_ssim(scenes: Path, movie: Path) -> float:
    """Of the luma of a sample of the movie's frames, against the same frames drawn afresh."""
    script = next(
        path for path in scenes.glob("*.py") if f"class {movie.stem}(" in path.read_text("utf-8")
    )
    scores, numbers = [], count(1)
    with av.open(movie) as file:
        video = file.streams.video[0]
        decoded = file.decode(video)
        size = {"pixel_width": video.width, "pixel_height": video.height}
        with tempconfig({**size, "frame_rate": float(video.base_rate), "verbosity": "ERROR"}):
            scene = getattr(import_module(f"costbowl.scenes.{script.stem}"), movie.stem)()
            camera = scene.renderer.camera

            def compare(*_: object) -> None:
                frame = next(decoded)
                if next(numbers) % _EVERY == 0:
                    drawn = (camera.pixel_array[..., :3] @ _BT709_LUMA + 16).round()
                    scores.append(ssim(drawn, frame.to_ndarray()[: video.height].astype("f4")))

            scene.renderer.file_writer.add_frame = compare
            scene.render()
    return min(scores)


if __name__ == "__main__":
    scenes, *movies = map(Path, sys.argv[1:])
    print(min(least_ssim(scenes, movie) for movie in movies))
