"""Writes a scene's output files in a private folder, and moves them into place when whole."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any, cast

import numpy as np
from manim import SceneFileWriter, config
from PIL import Image

from costbowl.core.files import replace_file, staging_folder, write_atomically, writing_to
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE, Samples, add_audio_track, soundtrack
from costbowl.scenes.engine.canvas import Pixels, RecordedPatches, paste, rasterise
from costbowl.scenes.engine.job_queue import JobQueue
from costbowl.scenes.engine.video.encoder import FRAMES_AHEAD, Encoder
from costbowl.scenes.engine.video.gif import write_gif


def _excerpt_suffix() -> str:
    first, last = config.from_animation_number, config.upto_animation_number
    if first <= 0 and not 0 <= last < float("inf"):
        return ""
    return f"_plays_{max(first, 0)}-{int(last) if 0 <= last < float('inf') else 'end'}"


class Writer(SceneFileWriter):
    """Writes stills, and video in formats other than MP4, through Manim's own writer."""

    def __init__(self, settings: Any) -> None:
        plan = settings.plan
        # An excerpt (-n) gets a name of its own, unless the user chose one.
        if plan.output.is_video and not config.output_file and (suffix := _excerpt_suffix()):
            stem = plan.output_stem + suffix
            plan = replace(
                plan,
                primary_artifact=plan.primary_artifact.with_stem(stem),
                section_index=plan.section_index and plan.section_index.with_stem(stem),
                output_stem=stem,
            )
        super().__init__(replace(settings, plan=plan))
        self._public = plan
        self._cleanup = ExitStack()
        self._private = Path()
        # For MP4 alone: narration with its times, and the user's options for x264.
        self.sounds: list[tuple[float, Samples]] = []
        self.encoder_options: dict[str, str] = {}
        # Makes the next frame a keyframe, as the first of a section is.
        self.wants_key = False
        self._section: object = None
        self._size = config.pixel_width, config.pixel_height
        self._painter = JobQueue(FRAMES_AHEAD * prod(self._size))

    @property
    def in_new_section(self) -> bool:
        """Whether the next frame begins a section, and so must be recorded whole."""
        return self.sections[-1] is not self._section

    def redirect(self, movie: Path) -> None:
        """Writes the movie to exactly this path. Manim's setting would read it as a template."""
        self._public = replace(self._public, primary_artifact=movie.absolute())

    def open(self) -> None:
        """Makes the private folder, and points all output there."""
        if not self.output_spec.is_video:
            return
        self._private = self._cleanup.enter_context(
            staging_folder(self._public.primary_artifact.parent)
        )
        plan = self._public
        self.output_plan = replace(
            plan,
            primary_artifact=self._private / plan.primary_artifact.name,
            sections_dir=plan.sections_dir and self._private / "sections",
            section_index=plan.section_index
            and self._private / "sections" / plan.section_index.name,
            segment_cache_dir=self._private / "segments",
            concat_manifest=self._private / "segments.txt",
        )

    def close(self) -> None:
        """Stops any encoding, and deletes the private folder."""
        self.abort_encode_jobs()
        self._cleanup.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with writing_to(self._public.primary_artifact):
            try:
                yield
            except RuntimeError as error:
                # Manim's encoder wraps the disk's error in one of its own.
                if isinstance(error.__cause__, OSError):
                    raise error.__cause__ from None
                raise

    def abort_encode_jobs(self, *args: Any, **kwargs: Any) -> None:
        """Stops the painting thread, and Manim's encoders."""
        self._painter.close()
        super().abort_encode_jobs(*args, **kwargs)

    def add_frame(self, recorded: RecordedPatches, number: int) -> None:
        """Queues a recorded frame, to be painted and encoded on another thread."""
        is_key = self.wants_key or self.in_new_section
        self.wants_key, self._section = False, self.sections[-1]
        # However small its patches, a recording may keep the pictures of whole layers.
        area = max(sum(patch.area for patch in recorded), prod(self._size) // 3) if recorded else 0
        with self._writing():
            self._submit(recorded, area, number, is_key)

    def _submit(self, recorded: RecordedPatches, area: int, number: int, is_key: bool) -> None:
        def write() -> None:
            paste(rasterise(recorded), self._pixels)
            self.write_frame(cast(Any, self._pixels.copy()))

        self._painter.add(write, area)

    @cached_property
    def _pixels(self) -> Pixels:
        return np.zeros((*self._size[::-1], 4), np.uint8)

    def end_animation(self, *args: Any, **kwargs: Any) -> None:
        """Waits for the play's frames to be painted, and closes its segment."""
        with self._writing():
            self._painter.finish()
            super().end_animation(*args, **kwargs)

    def save_image(self, pixels: Any) -> None:
        """Writes a still as a PNG, whole or not at all."""
        if self.output_spec.enabled:
            png = BytesIO()
            Image.fromarray(pixels).save(png, "png")
            write_atomically(self.image_file_path, png.getvalue())
            self.print_file_ready_message(self.image_file_path)

    def combine_files(
        self,
        input_files: list[str],
        output_file: Path,
        create_gif: bool = False,
        includes_sound: bool = False,
    ) -> None:
        """Joins the plays' segments into one video or GIF."""
        if create_gif:
            output_file.parent.mkdir(parents=True, exist_ok=True)
            write_gif([Path(file) for file in input_files], output_file)
            return
        # Manim quotes each path with apostrophes, and does not escape those in it.
        escaped = [file.replace("'", "'\\''") for file in input_files]
        super().combine_files(escaped, output_file, create_gif, includes_sound)

    def print_file_ready_message(self, file_path: Any) -> None:
        """Announces a finished file, unless it is still in the private folder."""
        if Path(file_path).parent != self._private:
            super().print_file_ready_message(file_path)

    def finish(self) -> None:
        """Completes the movie and its sections, and moves them into place."""
        with self._writing():
            self._complete()
        if not self.output_spec.is_video:
            return
        finished, self.output_plan = self.movie_file_path, self._public
        for section in sorted((self._private / "sections").glob("*")):
            with writing_to(self.sections_output_dir):
                self.sections_output_dir.mkdir(parents=True, exist_ok=True)
            replace_file(section, self.sections_output_dir / section.name)
        if finished.exists():
            replace_file(finished, self.movie_file_path)
            self.print_file_ready_message(self.movie_file_path)

    def _complete(self) -> None:
        super().finish()


class Mp4Writer(Writer):
    """Writes MP4 with one encoder for the whole clip, and one more for any current section."""

    def __init__(self, settings: Any) -> None:
        self._encoders: dict[Path, Encoder] = {}
        self._frames: dict[Path, list[int]] = {}
        self._rate = Fraction(config.frame_rate).limit_denominator(1001)
        super().__init__(settings)

    def close(self) -> None:
        """Closes the encoders, and deletes the private folder."""
        for encoder in self._encoders.values():
            encoder.close()
        super().close()

    def begin_animation(self, *args: Any, **kwargs: Any) -> None:
        """Does nothing, as a play has no segment of its own."""

    def end_animation(self, allow_write: bool = False) -> None:
        """Does nothing, as a play has no segment of its own."""

    def _submit(self, recorded: RecordedPatches, area: int, number: int, is_key: bool) -> None:
        self._open_encoders()
        painted = self._painter.add(partial(rasterise, recorded), area)
        for path, encoder in self._encoders.items():
            encoder.add_frame(painted, area, is_key)
            self._frames.setdefault(path, []).append(number)

    def _open_encoders(self) -> None:
        section = self.sections[-1].video
        wanted = [self.movie_file_path, *([self.sections_output_dir / section] if section else [])]
        for path in [path for path in self._encoders if path not in wanted]:
            self._encoders.pop(path).finish()
        for path in wanted:
            if path not in self._encoders:
                path.parent.mkdir(exist_ok=True)
                self._encoders[path] = Encoder(path, *self._size, self._rate, self.encoder_options)

    def _complete(self) -> None:
        """Finishes each encoder, adds the sound, and writes any section index and subtitles."""
        while self._encoders:
            self._encoders.popitem()[1].finish()
        if self.includes_sound:
            added = self.audio_segment.set_channels(1).set_frame_rate(SAMPLE_RATE)
            samples = np.array(added.get_array_of_samples(), np.float32)
            self.sounds.append((0, samples / added.max_possible_amplitude))
        for path, frames in self._frames.items() if self.sounds else ():
            add_audio_track(path, soundtrack(self.sounds, frames, self._rate))
        if index := self.output_plan.section_index:
            folder = self.sections_output_dir
            folder.mkdir(exist_ok=True)
            made = [part for part in self.sections if part.video and (folder / part.video).exists()]
            index.write_text(json.dumps([part.get_dict(folder) for part in made], indent=4))
        if self.subcaptions:
            self.write_subcaption_file()


def writer_for(settings: Any) -> Writer:
    """Makes the writer that suits the output format."""
    return (Mp4Writer if settings.plan.output.format == "mp4" else Writer)(settings)
