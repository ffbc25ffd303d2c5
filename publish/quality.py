"""Frame sizes and rates, under the letters that `manim render -q` uses."""

from typing import Literal, NamedTuple

Quality = Literal["l", "m", "h", "k"]


class Video(NamedTuple):
    """A video's size in pixels and its frames per second."""

    width: int
    height: int
    rate: int

    def __str__(self) -> str:
        return f"{self.height}p{self.rate}"


VIDEOS: dict[Quality | None, Video] = {
    None: Video(1920, 1080, 30),
    "l": Video(854, 480, 15),
    "m": Video(1280, 720, 30),
    "h": Video(1920, 1080, 60),
    "k": Video(3840, 2160, 60),
}
