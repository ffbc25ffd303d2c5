"""A finished clip, which a notebook plays."""

import os
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.files import write_whole
from costbowl.publish.manifest import file_names, read_manifest
from costbowl.publish.page.rendering import data_address


@dataclass(frozen=True)
class RenderedClip:
    """`figures` are its key numbers, and `exact` those of them that are known exactly."""

    name: str
    title: str
    seconds: float
    path: Path
    figures: dict[str, float] = field(repr=False)
    exact: dict[str, Fraction] = field(repr=False)
    _has_track: bool = field(repr=False)

    @staticmethod
    def in_folder(folder: Path) -> "RenderedClip":
        manifest = read_manifest(folder)
        assert manifest
        (record,) = manifest.clips
        figures = record.figures.items()
        return RenderedClip(
            record.name,
            record.title,
            record.seconds,
            folder / file_names(record.name)[0],
            {name: figure.value for name, figure in figures},
            {name: Fraction(figure.exact) for name, figure in figures if figure.exact},
            record.captions == "track",
        )

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Copies the MP4 to this file, replacing any that is there."""
        target = Path(path).expanduser()
        if target.suffix.lower() != ".mp4":
            raise InputError(f"A clip is an MP4. Name a file that ends in .mp4, not {target}.")
        write_whole(target, self.path.read_bytes())
        return target

    def _repr_html_(self) -> str:
        """Embedded, since a notebook's page often cannot reach the kernel's files."""

        def embedded(suffix: str, kind: str) -> str:
            return data_address(kind, self.path.with_suffix(suffix).read_bytes())

        track = f'<track kind="captions" src="{embedded(".vtt", "text/vtt")}" default>'
        return (
            f'<video controls playsinline aria-label="{escape(self.title)}" '
            f'style="width: 854px; max-width: 100%" poster="{embedded(".jpg", "image/jpeg")}" '
            f'src="{embedded(".mp4", "video/mp4")}">{track * self._has_track}</video>'
        )
