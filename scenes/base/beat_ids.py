"""The ids of beats: how each gets one, and which ones a clip could have on other data."""

import inspect
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.text.extraction import our_messages
from costbowl.core.text.messages import ids_in

_WORDS_IN_AN_ID = 4
# A beat's own `id`, or a message, with any number that is filled into it left open.
_NAMED = re.compile(r"""(?:\bid=f?|\bsay\(\s*)["']([^"'{]+)""")


def beat_name(markup: str, plain: str) -> str:
    """The name of a caption's first message, or else its first words, without their figures."""
    if ids := ids_in(markup):
        return ids[0].partition(".")[2]
    return "_".join(re.findall(r"[^\W\d_]+", plain.lower())[:_WORDS_IN_AN_ID]) or "beat"


def unique_id(wanted: str, taken: Collection[str]) -> str:
    """The id itself, or with _2, _3 and so on if earlier beats have it."""
    numbered = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in numbered if each not in taken)


def unreached(wanted: Iterable[str], reached: Collection[str], clip: type) -> list[str]:
    """The wanted ids that only other data would reach. Any that none would is an InputError."""
    missed = [key for key in wanted if key not in reached]
    possible = _possible_names(clip) if missed else set()
    for key in missed:
        if _without_number(key.partition(".")[2]) not in possible:
            hint = did_you_mean(key, reached)
            raise InputError(f'There is no beat "{key}". {hint} `costbowl beats` lists them all.')
    return missed


def _possible_names(clip: type) -> set[str]:
    """The names that the clip's source gives to beats and to messages, but for descriptions."""
    scopes = {each.__name__ for each in clip.__mro__}
    names = {key.partition(".")[2] for key in our_messages() if key.partition(".")[0] in scopes}
    for each in clip.__mro__:
        with suppress(OSError, TypeError):
            names.update(_NAMED.findall(inspect.getsource(each)))
    return {_without_number(name) for name in names if not name.endswith("_shown")}


def _without_number(name: str) -> str:
    return re.sub(r"_\d*$", "", name)
