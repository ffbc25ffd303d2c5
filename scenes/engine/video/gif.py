"""Converts video to GIF in two passes. Manim's single pass would hold every frame in memory."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
from av.filter import Graph


def write_gif(segments: list[Path], target: Path) -> None:
    """Joins the video segments into one GIF, with a palette chosen from all their frames."""
    with av.open(segments[0]) as first:
        video = first.streams.video[0]
        tick = 1 / Fraction(video.guessed_rate or 1)
        width, height = video.width, video.height

    def frames() -> Iterator[av.VideoFrame]:
        index = 0
        for segment in segments:
            with av.open(segment) as source:
                for frame in source.decode(video=0):
                    frame = frame.reformat(format="bgra")
                    frame.pts, frame.time_base = index, tick
                    yield frame
                    index += 1

    def source_in(graph: Graph, width: int, height: int) -> av.filter.context.FilterContext:
        return graph.add_buffer(width=width, height=height, format="bgra", time_base=tick)

    survey = Graph()
    survey.link_nodes(
        source_in(survey, width, height), survey.add("palettegen"), survey.add("buffersink")
    ).configure()
    for frame in frames():
        survey.vpush(frame)
    survey.vpush(None)
    palette = survey.vpull()
    palette.pts = 0

    graph = Graph()
    pictures, colours = source_in(graph, width, height), source_in(graph, 16, 16)
    reduce = graph.add("paletteuse", "dither=bayer:bayer_scale=5:diff_mode=rectangle")
    pictures.link_to(reduce, 0, 0)
    colours.link_to(reduce, 0, 1)
    reduce.link_to(graph.add("buffersink"))
    graph.configure()
    colours.push(palette)
    colours.push(None)
    with av.open(target, "w", format="gif") as gif:
        stream = gif.add_stream("gif", rate=1 / tick)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = width, height, "pal8"
        for picture in chain(frames(), [None]):
            pictures.push(picture)
            for reduced in _drain(graph):
                gif.mux(stream.encode(reduced))
        gif.mux(stream.encode(None))


def _drain(graph: Graph) -> Iterator[av.VideoFrame]:
    try:
        while True:
            yield graph.vpull()
    except (av.BlockingIOError, av.EOFError):
        return
