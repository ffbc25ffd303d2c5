"""A teacher's edits: skipped beats, added questions, and recordings."""

import re

import av
import numpy as np
import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.asset import Asset
from costbowl.core.lessons.lesson import load_lesson
from costbowl.publish import cli
from costbowl.publish.manifest import read_manifest
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.engine.audio.recording import read_recording
from costbowl.scenes.kit import STAGE, Clip, Formula, Knob, PlainFacts, Sketch

from support.family import lesson_of
from support.screen import texts_of

ASK = """
[[ask]]
before = "Walk.third"
question = "Is it $5 or #6?"
choices = ["At the ★", "@w"]
answer = 2
"""
SCRIPT = """
from costbowl.scenes.kit import Clip

class Count(Clip):
    def construct(self):
        with self.beat(f"There are {self.facts.view.stats.count} dots.", id="count"):
            pass
        for name in ("extra", "last"):
            with self.beat(f"The {name} beat.", id=name):
                pass
"""


class Walk(Clip):
    def construct(self):
        x = Knob(200.0)
        self.add(Sketch(STAGE, lambda pen, _: pen.disc((x.value, 400), 10, "data", "dot")))
        for name, end in (("first", 400), ("second", 600), ("third", 800)):
            with self.beat(f"The {name}.", id=name, answers=name == "third"):
                self.play(x.to(end, 2), Formula(name, (end, 600)).appear())
            if name == "first":
                self.ask("Where next?", ["Left", "Right"], 2, id="guess")
        if not self.facts.view.stats.sxx:
            with self.beat("A tie.", id="tie"):
                pass


def walked(settings=""):
    lesson = lesson_of("builtin", settings)
    return rehearse(Walk, PlainFacts.of(lesson), lesson.style, (0.5,))


def names(played):
    return [cue.id.removeprefix("Walk.") for cue in played.cues]


def test_a_skipped_beat_takes_no_time_and_leaves_its_picture():
    whole, cut = walked(), walked('skip = ["Walk.second"]')
    assert names(cut) == ["first", "guess", "third"]
    second = whole.cues[2]
    assert whole.cues[-1].end - cut.cues[-1].end == pytest.approx(second.end - second.start)
    midway = next(shot for shot in cut.shots if shot.beat == 2)
    assert [mark.bounds.middle[0] for mark in midway.marks if mark.kind == "dot"] == [700]
    assert texts_of(cut.beat_ends[-1]) == texts_of(whole.beat_ends[-1])


def test_a_skipped_question_is_not_answered_and_the_ends_can_go():
    played = walked('skip = ["Walk.guess", "Walk.first"]')
    assert (names(played), played.cues[0].start) == (["second", "third"], 0)
    assert "Right" not in texts_of(played.beat_ends[-1])
    ended = walked('skip = ["Walk.third"]')
    assert not any("third" in texts_of(shot) for shot in ended.shots)


def test_a_teachers_question_comes_before_its_beat_as_plain_text():
    played = walked(ASK)
    assert names(played) == ["first", "guess", "second", "before_third", "third"]
    cue = played.cues[3]
    assert (cue.caption, cue.ask.choices, cue.ask.answer) == (
        "Is it $5 or #6?",
        ("At the ★", "@w"),
        2,
    )
    shown = {text for shot in played.shots if shot.beat == 4 for text in texts_of(shot)}
    assert {"Right", "@w"} <= shown


def test_an_id_for_other_data_is_only_unreached():
    assert walked('skip = ["Walk.tie", "Walk.first"]').unreached == ["Walk.tie"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('skip = ["Walk.secnod"]', 'Did you mean "Walk.second"'),
        ('skip = ["second"]', "is no beat's id"),
        ('skip = "Walk.second"', "Write it like this"),
        ('skip = ["Walk.first", "Walk.guess", "Walk.second", "Walk.third"]', "every beat of Walk"),
        (ASK.replace("Walk.third", "Walk.thrid"), 'Did you mean "Walk.third"'),
        (ASK.replace("answer = 2", "answer = 0"), "from 1 to 2"),
        (ASK.replace("answer = 2", "anwser = 1"), 'Did you mean "answer"'),
        (ASK.replace('"@w"', f'"{"long " * 12}"'), "Shorten it"),
        ('recordings = "nowhere"', "There is no folder"),
    ],
)
def test_a_mistake_names_its_cure(settings, message):
    with pytest.raises(InputError, match=message):
        walked(settings)


def record(path, seconds, level=0.02, rate=44_100):
    """A tone, between a tap on the phone and long, hissing silences."""
    hiss = np.random.default_rng(1).normal(0, level / 300, 2 * rate)
    tone = level * np.sin(2 * np.pi * 330 * np.arange(round(seconds * rate)) / rate)
    samples = np.concatenate([hiss, tone, hiss]).astype(np.float32)
    samples[2000:2200] = 20 * level
    with av.open(str(path), "w") as file:
        codec = {".m4a": "aac", ".wav": "pcm_s16le", ".mp3": "libmp3lame"}[path.suffix]
        stream = file.add_stream(codec, rate=rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([samples] * 2), "fltp", "stereo")
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return Asset.from_file(path.stem, path)


@pytest.mark.parametrize(("ending", "level"), [("m4a", 0.02), ("wav", 0.004), ("mp3", 0.04)])
def test_a_recording_is_trimmed_and_evened(tmp_path, ending, level):
    samples = read_recording(record(tmp_path / f"a.{ending}", 1.5, level))
    assert 1.5 < len(samples) / 48_000 < 1.9
    assert np.sqrt(np.mean(samples[24_000:48_000] ** 2)) == pytest.approx(0.1, rel=0.05)


def test_a_file_without_speech_is_refused(tmp_path):
    with pytest.raises(InputError, match="is silent"):
        read_recording(record(tmp_path / "a.wav", 1, level=0))
    (notes := tmp_path / "b.m4a").write_text("Not sound.")
    with pytest.raises(InputError, match="no sound that can be read"):
        read_recording(Asset.from_file("b", notes))
    (tmp_path / "b.wav").touch()
    (tmp_path / "lesson.toml").write_text('recordings = "."')
    with pytest.raises(InputError, match="for the same beat"):
        load_lesson(tmp_path / "lesson.toml")


def test_a_recording_plays_only_under_the_words_that_it_speaks(tmp_path, monkeypatch, capsys):
    def run(*args):
        cli.app([*args], standalone_mode=False)
        return capsys.readouterr()

    def built():
        said = run("build", "--quality=l", "--jobs=1")
        with av.open("renders/site/Count.mp4") as movie:
            has_sound = bool(movie.streams.audio)
        return said, read_manifest(tmp_path / "renders/site").clips[0].beats, has_sound

    monkeypatch.chdir(tmp_path)
    (tmp_path / "voice").mkdir()
    (tmp_path / "mine.py").write_text(SCRIPT)
    (tmp_path / "data.csv").write_text("x,y\n1,2\n2,3\n3,5\n")
    keys = 'data = "data.csv"\nclips = ["mine.py:Count"]\nrecordings = "voice"\n'
    (tmp_path / "lesson.toml").write_text(keys + 'skip = ["Count.extra"]')
    listed = run("beats").out
    assert "Count.extra (skipped)\n    The extra beat.\n" in listed
    name = re.search(r"Count.count\n    There are 3 dots.\n    (\S+)\n", listed)[1]
    record(tmp_path / "voice" / name, 5)
    said, (count, last), has_sound = built()
    assert (has_sound, last.id) == (True, "Count.last")
    assert 5.3 < count.end - count.start < 5.8
    assert "no recording yet: 1" in said.err
    assert "extra" not in (tmp_path / "renders/site/Count.vtt").read_text()

    (tmp_path / "data.csv").write_text("x,y\n1,2\n2,3\n3,5\n4,4\n")
    said, (count, last), has_sound = built()
    assert not has_sound
    again = re.search(r"Record again, as (\S+): There are 4 dots\.", said.err)[1]
    assert again != name
    assert again in built()[0].err

    (tmp_path / "lesson.toml").write_text(keys + 'skip = ["Cuont.extra"]')
    with pytest.raises(InputError, match='Did you mean "Count"'):
        run("build")
