"""Where a Piper voice's two files come from."""

import re
from contextlib import suppress
from importlib import util
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.style import Asset

REVISION = "c10ece1aade47bb51c153c893d14e5bf8e5b7117"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(x_low|low|medium|high)")
# A mirror may hold the main branch alone. That will do if its files are those of the revision.
_DIGESTS = {
    "en_US-ljspeech-medium": (
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    )
}


def voice_files(voice: Asset) -> tuple[Path, Path]:
    """The model and its settings. A named voice is fetched the first time only."""
    if not (util.find_spec("piper") and util.find_spec("huggingface_hub")):
        raise InputError(
            'Narration needs its extra. In the costbowl folder, run: pip install ".[narration]"'
        )
    if voice.path:
        return voice.path, Path(f"{voice.path}.json")
    if not (parts := _NAME.fullmatch(voice.name)):
        raise InputError(
            f'"{voice.name}" is not the name of a voice. Set `voice` to a name such as '
            "en_US-ljspeech-medium, or to the path of a Piper .onnx file."
        )
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{voice.name}.onnx"
    digests = _DIGESTS.get(voice.name)
    for cached in (True, False):
        if files := _fetch(model, REVISION, cached):
            return files
        mirrored = _fetch(model, "main", cached) if digests else None
        if mirrored and digests == tuple(Asset.from_file("", file).digest for file in mirrored):
            return mirrored
    raise InputError(
        f'Cannot fetch the voice "{voice.name}" from {_REPOSITORY} on huggingface.co. '
        "Check the name and the connection, or set `voice` to the path of a Piper .onnx file."
    )


def _fetch(model: str, revision: str, cached: bool) -> tuple[Path, Path] | None:
    from huggingface_hub import hf_hub_download

    # The hub's client raises its HTTP library's errors too, which have no common base with its own.
    with suppress(Exception):
        settings, weights = (
            Path(hf_hub_download(_REPOSITORY, file, revision=revision, local_files_only=cached))
            for file in (f"{model}.json", model)
        )
        return weights, settings
    return None
