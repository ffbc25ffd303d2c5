"""A finished clip, which a notebook plays."""

import os
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from costbowl.core.errors import InputError
from costbowl.core.files import staging_folder, write_atomically
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.plan import Job
from costbowl.publish.build.workers import check_words, results_of
from costbowl.publish.cache import Cache
from costbowl.publish.manifest import ClipRecord
from costbowl.publish.page.rendering import data_url

_RECENT, _MOST_BYTES = ".costbowl-recent", 300_000_000


class _ClipFiles(BaseModel):
    """A clip's record, and the content of each of its files."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    record: ClipRecord
    files: dict[str, bytes]


@dataclass(frozen=True)
class RenderedClip:
    """A rendered clip, which plays inline in a notebook.

    `figures` are its key numbers, and `exact` those of them that are known exactly.

    It holds its files in memory, so it needs nothing that the cache may drop.
    """

    name: str
    title: str
    seconds: float
    figures: dict[str, float] = field(repr=False)
    exact: dict[str, Fraction] = field(repr=False)
    _made: _ClipFiles = field(repr=False)
    _folder: Path = field(repr=False)

    @staticmethod
    def of(job: Job, named: str | os.PathLike[str] | None, force: bool) -> "RenderedClip":
        """Renders the job, or takes it from the cache. A `named` folder gets the files at once."""
        out = Path("renders/clips" if named is None else named).expanduser().absolute()
        recent = Cache(out / _RECENT, _MOST_BYTES)
        key = job.fingerprint
        made = None if force else recent.get(key, _ClipFiles)
        if not (made and job.is_current(made.record)):
            check_words([job], 1)
            with staging_folder(out) as staging:
                (record,) = results_of("build.render:render_clip", [job], staging, 1).values()
                files = {name: (staging / name).read_bytes() for name in record.files}
            recent.put(key, made := _ClipFiles(record=record, files=files))
        record, figures = made.record, made.record.figures.items()
        clip = RenderedClip(
            record.name,
            record.title,
            record.seconds,
            {name: figure.value for name, figure in figures},
            {name: Fraction(figure.exact) for name, figure in figures if figure.exact},
            made,
            out / f"{record.name}-{record.fingerprint[:16]}",
        )
        if named is not None:
            clip._write()
        return clip

    @property
    def path(self) -> Path:
        """The MP4's path. Reading it writes the clip's files to a folder that is never cleared."""
        self._write()
        return self._folder / f"{self.name}.mp4"

    def _write(self) -> None:
        """Writes the clip's files into its folder."""
        folder = Folder(self._folder)
        with folder.locked():
            for name, content in self._made.files.items():
                folder.write(name, content)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes the MP4 to this file, replacing any that is there."""
        target = Path(path).expanduser()
        if target.suffix.lower() != ".mp4":
            raise InputError(f"A clip is an MP4. Name a file that ends in .mp4, not {target}.")
        write_atomically(target, self._made.files[f"{self.name}.mp4"])
        return target

    def _repr_html_(self) -> str:
        """A player with the video embedded, as a notebook often cannot reach the kernel's files."""

        def embedded(suffix: str, kind: str) -> str:
            return data_url(kind, self._made.files[self.name + suffix])

        track = f'<track kind="captions" src="{embedded(".vtt", "text/vtt")}" default>'
        has_track = self._made.record.captions == "track"
        return (
            f'<video controls playsinline aria-label="{escape(self.title)}" '
            f'style="width: 854px; max-width: 100%" poster="{embedded(".jpg", "image/jpeg")}" '
            f'src="{embedded(".mp4", "video/mp4")}">{track * has_track}</video>'
        )
