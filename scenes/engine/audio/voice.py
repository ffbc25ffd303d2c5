"""Offline speech from Piper, cached by sentence and voice."""

import hashlib
import json
from functools import cached_property
from importlib import metadata
from typing import TYPE_CHECKING

import av
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from costbowl.core.errors import InputError
from costbowl.core.files import write_atomically
from costbowl.core.lessons.asset import Asset
from costbowl.core.text.speech import sentences
from costbowl.scenes.engine.audio.sound import SAMPLE_RATE, Samples, normalised
from costbowl.scenes.engine.audio.voice_files import REVISION, voice_files

if TYPE_CHECKING:
    from piper import PiperVoice

_PAUSE = 0.2


class Voice:
    """A Piper voice, which turns text into samples and caches each sentence on disk."""

    def __init__(self, voice: Asset) -> None:
        self._model, self._settings = voice_files(voice)
        versions = [metadata.version(library) for library in ("piper-tts", "onnxruntime", "av")]
        self._identity = repr((voice, REVISION, versions))
        self._cache = user_cache_path("costbowl") / "speech"

    def say(self, speech: str) -> Samples:
        """Synthesises the text at an even loudness, with a pause before each sentence."""
        pause = np.zeros(round(_PAUSE * SAMPLE_RATE), np.float32)
        parts = (part for sentence in sentences(speech) for part in (pause, self._cached(sentence)))
        return np.concatenate(list(parts))

    def _cached(self, sentence: str) -> Samples:
        path = self._cache / hashlib.sha256(f"{self._identity} {sentence}".encode()).hexdigest()
        if not path.exists():
            write_atomically(path, self._synthesize(sentence).tobytes())
        return normalised(np.frombuffer(path.read_bytes(), np.int16) / 2**15)

    @cached_property
    def _piper(self) -> "PiperVoice":
        """The loaded Piper model, set to give the same samples on any number of cores."""
        import onnxruntime  # type: ignore[import-untyped]

        # Windows' own event tracing does not heed ORT_DISABLE_TELEMETRY.
        onnxruntime.disable_telemetry_events()
        from piper import PhonemeType, PiperConfig, PiperVoice

        # With more threads, sums are split by the number of cores, and so their last bits differ.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            piper = PiperVoice(
                onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"]),
                PiperConfig.from_dict(json.loads(self._settings.read_bytes())),
            )
        # ONNX Runtime's errors derive from Exception alone.
        except Exception:
            raise InputError(
                f"{self._model} and its .json are not a Piper voice. Download both again."
            ) from None
        # For pinyin, Piper would download a further model.
        if piper.config.phoneme_type not in (PhonemeType.ESPEAK, PhonemeType.TEXT):
            raise InputError(
                f"{self._model} needs a further model to read text. Set `voice` to another one."
            )
        return piper

    def _synthesize(self, sentence: str) -> NDArray[np.int16]:
        """Speaks one sentence with Piper, as 16-bit mono samples at `SAMPLE_RATE`."""
        from piper import SynthesisConfig

        # Piper's noise is unseeded; without it the same words give the same samples.
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
        frames = []
        for chunk in self._piper.synthesize(sentence, steady):
            frame = av.AudioFrame.from_ndarray(chunk.audio_int16_array[np.newaxis], "s16", "mono")
            frame.sample_rate = chunk.sample_rate
            frames += resampler.resample(frame)
        frames += resampler.resample(None)
        return np.concatenate([np.zeros(1), *(frame.to_ndarray()[0] for frame in frames)]).astype(
            np.int16
        )
