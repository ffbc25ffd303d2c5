"""Finds, or downloads and verifies, the two files of a Piper voice."""

import re
from importlib import util
from pathlib import Path

from costbowl.core.errors import InputError, needs_extra
from costbowl.core.lessons.asset import Asset

REVISION = "c10ece1aade47bb51c153c893d14e5bf8e5b7117"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(x_low|low|medium|high)")
# The model's and the settings' SHA-256 at the revision. They pin a voice on any branch, so it is
# taken from main, which is all that some mirrors hold.
_DIGESTS = {
    "en_US-ljspeech-medium": (
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    )
}


def voice_files(voice: Asset) -> tuple[Path, Path]:
    """The paths of a voice's model and settings. A named voice is downloaded once."""
    if not (util.find_spec("piper") and util.find_spec("huggingface_hub")):
        raise InputError(needs_extra("narration"))
    if voice.path:
        return voice.path, Path(f"{voice.path}.json")
    if not (parts := _NAME.fullmatch(voice.name)):
        raise InputError(
            f'"{voice.name}" is not the name of a voice. Set `voice` to a name such as '
            "en_US-ljspeech-medium, or to the path of a Piper .onnx file."
        )
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{voice.name}.onnx"
    digests = _DIGESTS.get(voice.name, ())
    revision = "main" if digests else REVISION
    files = _fetch(model, revision), _fetch(f"{model}.json", revision)
    for file, digest in zip(files, digests, strict=False):
        if Asset.from_file(file.name, file).digest != digest:
            raise InputError(
                f"The fetched {file.name} is damaged or has changed: its SHA-256 is not the pinned "
                f"one. Delete {file.resolve()} and try again, or set `voice` to the path of a "
                "Piper .onnx file."
            )
    return files


def _fetch(file: str, revision: str) -> Path:
    """The path of a voice's file in Hugging Face's cache, after downloading it if need be."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    # Given a branch, the hub's client would ask the server about even a file that it has.
    if isinstance(cached := try_to_load_from_cache(_REPOSITORY, file, revision=revision), str):
        return Path(cached)
    try:
        # The voices are public, so the hub is not told who is logged in.
        return Path(hf_hub_download(_REPOSITORY, file, revision=revision, token=False))
    except (OSError, httpx.HTTPError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(
                f"Cannot save the voice: {error.strerror}. Set HF_HOME to a folder that you can "
                "write to and that has room."
            ) from None
        raise InputError(
            f'Cannot fetch the voice "{Path(file).name}" from {_REPOSITORY} on huggingface.co. '
            "Check the name and the connection, or set `voice` to the path of a Piper .onnx file."
        ) from None
