"""Finds what a clip would say and show now, and draws its changed beats. Runs in a worker."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import av
from PIL import Image

from costbowl.core.files import write_atomically
from costbowl.publish.build.plan import Job
from costbowl.publish.build.render import as_jpeg, beats_of, clip_and_facts, figures_of
from costbowl.publish.changes.comparison import ClipChanges, Contents
from costbowl.publish.frames import true_colours
from costbowl.publish.manifest import ClipRecord
from costbowl.scenes.base.rehearsal import rehearse

_SIZE = 854, 480


def contents_of(job: Job, folder: Path, old: dict[str, ClipRecord], site: Path) -> Contents:
    """Rehearses the clip. If it has an old record, both pictures of each changed beat are written.

    They are named like OneDot-3-old.jpg, by the beat's place among the changed ones.
    """
    name, (clip, facts) = job.entry.name, clip_and_facts(job)
    played = rehearse(clip, facts, job.style.silent())
    now = Contents(figures_of(facts), beats_of(played.cues))
    if record := old.get(name):
        changed = ClipChanges.between(Contents(record.figures, record.beats), now).beats
        for index, (_, beat) in enumerate(changed):
            if beat:
                pixels = played.beat_ends[now.beats.index(beat)].pixels(_SIZE[0])
                picture = as_jpeg(Image.fromarray(pixels))
                write_atomically(folder / f"{name}-{index}-new.jpg", picture)
        times = {i: record.held_until(beat) for i, (beat, _) in enumerate(changed) if beat}
        # A missing or damaged video leaves the report without its old pictures.
        with suppress(av.FFmpegError, OSError):
            for index, image in _frames_before(site / f"{name}.mp4", times):
                write_atomically(folder / f"{name}-{index}-old.jpg", as_jpeg(image))
    return now


def _frames_before(movie: Path, times: dict[int, float]) -> Iterator[tuple[int, Image.Image]]:
    """For each key, the video's last frame before that time."""
    with av.open(str(movie)) as file:
        video = file.streams.video[0]
        assert video.base_rate and video.time_base
        for key, time in times.items():
            wanted = time - 1.5 / video.base_rate
            file.seek(max(0, int(wanted / video.time_base)), stream=video)
            for frame in file.decode(video):
                if frame.time >= wanted:
                    yield key, true_colours(frame, _SIZE)
                    break
