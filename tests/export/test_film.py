from fractions import Fraction

import av
import numpy as np
import pytest
from av.stream import Disposition

from costbowl.publish.export.chapters import Chapter, chapter_list
from costbowl.publish.export.footage import Cut, Footage
from costbowl.publish.export.splicing import Splice, open_mp4

from support.exports import (
    CHAPTER,
    KEPT,
    TITLE,
    beeps_in,
    colour_in,
    colour_of,
    cues_of,
    export,
    packets_of,
    sound_of,
)
from support.site import short_course


@pytest.fixture
def film(awkward, tmp_path):
    export(awkward, "film", tmp_path / "film.mp4")
    return tmp_path / "film.mp4"


def test_each_subtitle_spans_its_beats_frames_and_the_reminder_is_left_out(film):
    cues = cues_of(film)
    assert [" ".join(text.split()) for _, _, text in cues] == KEPT
    told = [colour_in(text) for start, end, text in cues for _ in range(round((end - start) * 15))]
    with av.open(film) as file:
        frames = [
            (each.time, colour_of(each.to_ndarray(format="rgb24"))) for each in file.decode(video=0)
        ]
    assert [time * 15 for time, _ in frames] == pytest.approx(list(range(len(told))))
    # Zebra clears the stage for three frames between its beats.
    cleared = told.index("Green") - 3
    told[cleared : cleared + 3] = [None] * 3
    assert [colour for _, colour in frames] == told


def test_sound_is_in_step_after_a_silent_clip_and_a_cut(awkward, film):
    starts = {colour_in(text): start for start, _, text in cues_of(film)}
    expected = []
    for name, colour in (("Zebra", "Red"), ("Again", "Blue")):
        (beat,) = (each for each in awkward.clips[name]["beats"] if colour in each["caption"])
        delay = beeps_in(awkward.site / f"{name}.mp4")[-1] - beat["frame"] / 15
        expected.append(starts[colour] + delay)
    assert beeps_in(film) == pytest.approx(expected, abs=0.011)


def test_sound_does_not_drift_over_many_cuts(awkward, film, tmp_path):
    footage = Footage(awkward.site / "Zebra.mp4")
    red, green = (beat["frame"] for beat in awkward.clips["Zebra"]["beats"])
    with open_mp4(tmp_path / "long.mp4") as file:
        Splice(file, [Cut(footage, red, green)] * 100).write()
    first = beeps_in(footage.path)[0] - red / 15
    expected = [first + turn * (green - red) / 15 for turn in range(100)]
    assert beeps_in(tmp_path / "long.mp4") == pytest.approx(expected, abs=0.011)


def test_nothing_is_encoded_again(awkward, film):
    built = {
        packet for name in awkward.clips for packet in packets_of(awkward.site / f"{name}.mp4")
    }
    assert set(packets_of(film)) <= built
    heard = {
        packet
        for name in ("Zebra", "Again")
        for packet in packets_of(awkward.site / f"{name}.mp4", "audio")
    }
    assert len(set(packets_of(film, "audio")) - heard) <= 1, "but for one packet of silence"


def test_chapters_start_with_their_clips(film):
    starts = {text: start for start, _, text in cues_of(film)}
    with av.open(film) as file:
        assert file.metadata["title"] == TITLE
        chapters = [
            (each["metadata"]["title"], each["start"] * each["time_base"])
            for each in file.chapters()
        ]
    assert [title for title, _ in chapters] == [CHAPTER, "Mute", "Again"]
    assert [float(start) for _, start in chapters] == pytest.approx(
        [0, starts["Cyan."], starts["Blue."]]
    )
    assert film.read_bytes().index(b"moov") < film.read_bytes().index(b"mdat")


def test_the_same_subtitles_come_as_a_file_and_stdout_is_the_list_alone(awkward, film, tmp_path):
    printed = export(awkward, "film", tmp_path / "film.vtt")
    assert printed.startswith('0:00 A ＜i＞ & "b"') and printed.count("\n") <= 2
    with av.open(tmp_path / "film.vtt") as file:
        starts = [float(each.pts * each.time_base) for each in file.demux() if each.size]
    assert starts == pytest.approx([start for start, _, _ in cues_of(film)])


def test_the_list_keeps_youtubes_rules():
    times = [0, Fraction(61, 2), 35, 3700, 3790, 3795]
    chapters = [Chapter(*each) for each in zip("ABCDE", times, times[1:], strict=False)]
    assert chapter_list(chapters) == "0:00 A\n0:31 B · C\n1:01:40 D · E\n"


def test_subtitles_are_on_only_where_no_caption_is_burned_in(film, tmp_path):
    course = short_course(tmp_path / "track", ["Blank"], 'captions = "track"')
    export(course, "film", "film.mp4")
    for movie, is_on in ((film, False), (course.folder / "film.mp4", True)):
        with av.open(movie) as file:
            assert (Disposition.default in file.streams.subtitles[0].disposition) == is_on


@pytest.mark.sweep
def test_a_narrated_film_has_its_last_beats_frames_and_speech_under_its_last_subtitle(unbuilt):
    course = unbuilt.start(["OneDot", "BestLine"], settings='story = "We watered seedlings."')
    export(course, "film", "film.mp4", "--narrate")
    film, clip = course.folder / "film.mp4", course.site / "BestLine.mp4"
    beats = [beat for each in course.clips.values() for beat in each["beats"]]
    assert any(beat["recalls"] for beat in course.clips["BestLine"]["beats"])
    last = len(packets_of(clip)) - beats[-1]["frame"]
    assert packets_of(film)[-last:] == packets_of(clip)[-last:]
    assert len(packets_of(film)) < sum(each["seconds"] for each in course.clips.values()) * 15 - 15
    start = (len(packets_of(film)) - last) / 15
    (cue,) = (text for at, _, text in cues_of(film) if at == pytest.approx(start, abs=0.001))
    assert beats[-1]["caption"].startswith(" ".join(cue.split()))
    speech = sound_of(clip)[beats[-1]["frame"] * 3200 :][9600:57600]
    around = sound_of(film)[round(start * 48000) + 9600 - 2000 :][: len(speech) + 4000]
    assert abs(np.correlate(around, speech).argmax() - 2000) <= 512


@pytest.mark.sweep
def test_4k_has_the_level_that_the_manual_states(tmp_path):
    course = short_course(tmp_path, ["Blank"], "pace = 2")
    export(course, "film", "film.mp4", "--quality", "k")
    with av.open(tmp_path / "film.mp4") as file:
        codec = file.streams.video[0].codec_context
        assert (codec.height, codec.level) == (2160, 52)
