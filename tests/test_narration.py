"""With the real voice, which is fetched on the first run."""

import json
import re
import sys

import av
import numpy as np
import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.asset import Asset
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.text.speech import spoken
from costbowl.scenes.base.clip import Clip, scene_class
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.engine.audio.voice import Voice
from costbowl.scenes.engine.audio.voice_files import voice_files

from support.family import lesson_of
from support.processes import manim_command, run, succeed


@pytest.fixture
def speech_cache(tmp_path, monkeypatch):
    """An empty cache for speech, while the voice stays where it is."""
    from huggingface_hub.constants import HF_HUB_CACHE

    monkeypatch.setenv("HF_HUB_CACHE", HF_HUB_CACHE)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "costbowl" / "speech"


def check_sound(site, clip):
    with av.open(site / f"{clip['name']}.mp4") as movie:
        video, audio = movie.streams.video[0], movie.streams.audio[0]
        assert audio.codec_context.name == "aac"
        lengths = [float(stream.duration * stream.time_base) for stream in (video, audio)]
        assert lengths == pytest.approx([clip["seconds"]] * 2, abs=0.07)
        rate = audio.rate
        samples = np.concatenate([frame.to_ndarray()[0] for frame in movie.decode(audio)])
    for beat in clip["beats"]:
        during = samples[round(beat["start"] * rate) : round(beat["end"] * rate)]
        sounding = during[np.abs(during) > 0.02]
        assert len(sounding) > 0.3 * rate
        assert 20 * np.log10(np.sqrt(np.mean(sounding**2))) == pytest.approx(-20, abs=1.5)
        assert np.abs(during[-round(0.15 * rate) :]).max() < 0.02, "speech ends within its cue"


@pytest.mark.sweep
def test_each_cue_is_spoken_and_a_change_speaks_only_new_sentences(unbuilt, speech_cache):
    course = unbuilt.start(["OneDot"])
    course.build("--narrate")
    check_sound(course.site, course.clips["OneDot"])
    endings = {name.partition(".")[2] for name in course.files if name.startswith("OneDot")}
    assert endings == {"mp4", "vtt", "jpg", "txt", "html"}
    said = {path: path.stat().st_mtime_ns for path in speech_cache.iterdir()}
    course.edit("2.45", "2.5")
    assert course.rendered("--narrate") == ["OneDot"]
    now = {path: path.stat().st_mtime_ns for path in speech_cache.iterdir()}
    assert said.items() <= now.items()
    assert len(now) - len(said) < len(said) / 2


@pytest.mark.sweep
def test_manim_render_speaks_the_same_bytes_afresh_from_a_local_voice(unbuilt, speech_cache):
    course = unbuilt.start(["BestLine"])
    course.build("--narrate")
    model, _ = voice_files(Asset("en_US-ljspeech-medium", ""))
    course.start(["BestLine"], settings=f'narration = true\nvoice = "{model}"')
    succeed(manim_command("-ql", module="best_line", scene="BestLine"), course.folder)
    (movie,) = (path for path in (course.folder / "media").rglob("*") if path.is_file())
    assert movie.read_bytes() == (course.site / "BestLine.mp4").read_bytes()


@pytest.mark.sweep
def test_clips_that_are_full_of_symbols_and_figures_build_with_narration(unbuilt):
    unbuilt.start(clips := ["LogLoss", "NormalEquation", "SlopeUncertainty", "WorkedStep"])
    assert unbuilt.rendered("--narrate") == clips
    for clip in unbuilt.clips.values():
        check_sound(unbuilt.site, clip)


@pytest.mark.parametrize("clip", catalogue())
@pytest.mark.parametrize("data", ["builtin", pytest.param("tiny", marks=pytest.mark.sweep)])
def test_every_caption_can_be_said_in_plain_words(clip, data, monkeypatch):
    speeches, narrate = [], Clip._narrate

    def listen(self, cue, caption, choices=()):
        speeches.extend(spoken(text, self.dialect) for text in (caption, *choices))
        return narrate(self, cue, caption, choices)

    monkeypatch.setattr(Clip, "_narrate", listen)
    entry, lesson = catalogue()[clip], lesson_of(data)
    rehearse(scene_class(entry), entry.facts(lesson), lesson.style)
    assert len(speeches) > 3
    assert [speech for speech in speeches if re.search(r"[^A-Za-z .,:;?!'’-]", speech)] == []


@pytest.mark.sweep
def test_a_missing_extra_or_voice_is_one_message_and_silence_needs_neither(unbuilt, speech_cache):
    without_piper = (
        "import sys; sys.modules['piper'] = None; from costbowl.publish.cli import main; main()"
    )
    done = run([sys.executable, "-c", without_piper, "build", "--narrate"], unbuilt.folder)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "[narration]" in done.stderr
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(unbuilt.folder / "none")}
    done = unbuilt.build("--narrate", status=2, env=offline)
    assert len(done.stderr.splitlines()) == 1
    assert "Cannot fetch the voice" in done.stderr
    unbuilt.build("--only", "OneDot", env=offline)
    with av.open(unbuilt.site / "OneDot.mp4") as movie:
        assert not movie.streams.audio


def test_a_voice_that_would_download_more_is_refused(tmp_path, speech_cache):
    model, settings = voice_files(Asset("en_US-ljspeech-medium", ""))
    (tmp_path / "zh.onnx").symlink_to(model)
    pinyin = json.loads(settings.read_bytes()) | {"phoneme_type": "pinyin"}
    (tmp_path / "zh.onnx.json").write_text(json.dumps(pinyin))
    with pytest.raises(InputError, match="needs a further model"):
        Voice(Asset.from_file("zh.onnx", tmp_path / "zh.onnx"))._piper  # noqa: B018
