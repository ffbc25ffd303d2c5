"""The tasks that a worker runs: rendering one clip, proofreading it, or drawing its storyboard."""

import tempfile
from collections.abc import Callable
from dataclasses import asdict, replace
from io import BytesIO
from math import tanh
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from costbowl.core.errors import within_floats
from costbowl.core.files import writing_to
from costbowl.core.lessons.edits import Edits
from costbowl.core.lessons.entry import Facts, entry_of
from costbowl.core.lessons.own_clips import WholeLesson
from costbowl.core.lessons.style import Style
from costbowl.publish.build.folder import STORYBOARD_KEY, storyboard_name
from costbowl.publish.build.hashing import hash_of
from costbowl.publish.build.own_class import own_class, running_own_code
from costbowl.publish.build.plan import Job
from costbowl.publish.build.recorder import Recorder
from costbowl.publish.build.stock_manim import tempconfig
from costbowl.publish.frames import first_frame
from costbowl.publish.manifest import Beat, ClipRecord, Fingerprinted, RecordedFigure, file_names
from costbowl.publish.subtitles import description_of, transcript, webvtt
from costbowl.scenes.base.clip import Clip, scene_class
from costbowl.scenes.base.cue import Cue
from costbowl.scenes.base.proofreading import proofread
from costbowl.scenes.base.rehearsal import Rehearsal, rehearse
from costbowl.scenes.base.storyboard import contact_sheet


def run_task(
    task: str, job: Job, folder: Path, given: dict[str, object], send: Callable[[object], None]
) -> object:
    """Calls the named function with the job. Its progress and its dependencies go to `send`."""
    work = resolve_name(f"costbowl.publish.{task}")
    recorder = Recorder(job, folder, Path(tempfile.gettempdir()))
    if work is render_clip:
        given = {"recorder": recorder, "report": send}
    elif work is render_storyboard:
        given = {"recorder": recorder}
    try:
        with within_floats(job.entry.name), running_own_code(job):
            return work(job, folder, **given)
    finally:
        send(recorder.dependencies())


def clip_and_facts(job: Job) -> tuple[type[Clip[Any]], Facts]:
    """The clip's class and its facts. For an own clip, this runs the teacher's file."""
    if job.entry.file and isinstance(job.facts, WholeLesson):
        clip = own_class(job.entry.file, job.entry.name)
        return clip, clip.entry.facts(job.facts.lesson)
    return scene_class(job.entry), job.facts


def rehearsed(job: Job, style: Style) -> Rehearsal:
    """Runs the clip in this style without painting or speaking, and gives what each beat shows."""
    return rehearse(*clip_and_facts(job), style.silent())


def own_figures(job: Job, _folder: Path) -> dict[str, float]:
    """A worker's task: the figures of a teacher's own clip, which only its file can work out."""
    return {name: float(value) for name, value in clip_and_facts(job)[1].figures.items()}


def figures_of(facts: Facts) -> dict[str, RecordedFigure]:
    """A clip's figures as the manifest has them."""
    return {key: RecordedFigure.of(value) for key, value in facts.figures.items()}


def as_jpeg(image: Image.Image) -> bytes:
    """The image as a JPEG. Given a real file, Pillow would overlook a write that falls short."""
    image.convert("RGB").save(jpeg := BytesIO(), "jpeg", quality=88, subsampling=0)
    return jpeg.getvalue()


def beats_of(cues: list[Cue]) -> list[Beat]:
    """The cues as the manifest has them."""
    times = ({"start": round(cue.start, 3), "end": round(cue.end, 3)} for cue in cues)
    return [Beat.model_validate(asdict(cue) | time) for cue, time in zip(cues, times, strict=True)]


def all_beats(job: Job, folder: Path) -> list[Beat]:
    """The clip's beats, with the teacher's questions and those skipped. A wrong id is no error."""
    cues = rehearsed(job, replace(job.style, edits=Edits())).cues
    ids = {cue.id for cue in cues}
    if questions := tuple(each for each in job.style.edits.questions if each.before in ids):
        cues = rehearsed(job, replace(job.style, edits=Edits(questions=questions))).cues
    return beats_of(cues)


def proofread_clip(job: Job, folder: Path) -> None:
    """Raises WordsError if one of the teacher's texts does not fit its place in the clip."""
    proofread(*clip_and_facts(job), job.style)


def dry_run(job: Job, folder: Path) -> None:
    """Runs the clip without painting it, for the sake of its dependencies."""
    rehearsed(job, job.style)


def _progress(seconds: float) -> float:
    """An estimate of the share rendered, after so many seconds. Most clips last about a minute."""
    return tanh(seconds / 45)


def render_clip(
    job: Job, folder: Path, recorder: Recorder, report: Callable[[float], None]
) -> ClipRecord:
    """Writes the clip's video, subtitles, poster and transcript into the folder."""
    name, (clip, facts) = job.entry.name, clip_and_facts(job)
    movie, subtitles, poster, text = (folder / file for file in file_names(name))
    width, height, rate = job.video
    size = {"pixel_width": width, "pixel_height": height, "frame_rate": rate}
    with tempconfig({"format": "mp4", "verbosity": "ERROR", **size}):
        scene = clip(given=(facts, job.style))
        scene.renderer.file_writer.redirect(movie)
        scene.renderer.on_play_end = lambda: report(_progress(scene.time * job.style.pace))
        scene.render_or_raise()
    beats = beats_of(scene.cues)
    title, question = map(scene.dialect.plain, (clip.entry.title, clip.entry.question))
    description = description_of(beats)
    with writing_to(folder.parent):
        poster.write_bytes(as_jpeg(first_frame(movie)))
        subtitles.write_bytes(webvtt(beats).encode())
        text.write_bytes(transcript(title, beats, description, scene.dialect).encode())
    files = {path.name: str(hash_of(path)) for path in (movie, subtitles, poster, text)}
    used = recorder.dependencies()
    if set(job.style.phrasebook.own).intersection(used.messages) and not job.reworded:
        # It said another clip's message, so `check_words` had passed over it.
        proofread(clip, facts, job.style)
    return ClipRecord(
        name=name,
        title=title,
        question=question,
        base=clip.entry.name if clip.entry.name != name and entry_of(clip.entry.name) else "",
        seconds=beats[-1].end,
        quality=str(job.video),
        captions=job.style.captions,
        sha256=files[movie.name],
        content=job.content,
        fingerprint=job.using(used).fingerprint,
        dependencies=used,
        files=files,
        figures=figures_of(facts),
        description=description,
        beats=beats,
        unreached=scene.unreached,
    )


def render_storyboard(job: Job, folder: Path, recorder: Recorder) -> Path:
    """Writes the clip's contact sheet into the folder, and gives its path."""
    job = job.for_storyboard()
    sheet = contact_sheet(rehearsed(job, job.style).beat_ends)
    used = recorder.dependencies()
    made = Fingerprinted(fingerprint=job.using(used).fingerprint, dependencies=used)
    info = PngInfo()
    info.add_text(STORYBOARD_KEY, made.model_dump_json(), zip=True)
    path = folder / storyboard_name(job.entry.name)
    with writing_to(folder.parent):
        sheet.save(path, pnginfo=info, compress_level=2)
    return path
