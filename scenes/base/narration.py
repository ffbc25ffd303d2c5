"""Speaks a clip's beats: by the teacher's recording if there is one, or else by the voice."""

from collections.abc import Sequence

from costbowl.core.lessons.edits import recording_name
from costbowl.core.lessons.style import Style
from costbowl.core.text.markup import Dialect
from costbowl.core.text.speech import spoken
from costbowl.scenes.engine.audio.recording import read_recording
from costbowl.scenes.engine.audio.sound import Samples
from costbowl.scenes.engine.audio.voice import Voice


class Narrator:
    """Gives the speech of each beat of one clip."""

    def __init__(self, style: Style, dialect: Dialect) -> None:
        self._edits, self._dialect = style.edits, dialect
        self._voice = Voice(style.voice) if style.voice else None

    def speech(self, beat: str, caption: str, choices: Sequence[str] = ()) -> Samples | None:
        """The sound of a beat's caption and choices, which are markup. None if it is silent."""
        plain = self._dialect.plain
        name = recording_name(beat, plain(caption), [plain(choice) for choice in choices])
        if file := self._edits.recording(name):
            return read_recording(file)
        if not self._voice:
            return None
        offered = "".join(f" {spoken(choice, self._dialect)}?" for choice in choices)
        return self._voice.say(spoken(caption, self._dialect) + offered)
