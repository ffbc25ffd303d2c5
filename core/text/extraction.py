"""The messages that source files hold, found without running them."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.text.glossary import GLOSSARY
from costbowl.core.text.messages import Forms

_MARK = "say = messages("


@dataclass(frozen=True)
class Message:
    """A message as the source declares it: its id, its English, and each value's meaning."""

    id: str
    english: Forms
    values: dict[str, str]


def messages_in(paths: Iterable[Path]) -> dict[str, Message]:
    """The messages of these files by id, in the order in which they are written."""
    found: dict[str, Message] = {}
    for file in paths:
        for message in _messages_in_source(file.read_text(encoding="utf-8"), file):
            if found.setdefault(message.id, message) != message:
                raise InputError(f'{file}: two different messages have the id "{message.id}".')
    return found


@cache
def our_messages() -> dict[str, Message]:
    """All of costbowl's messages by id, with a clip's script before its drawings and facts."""
    folders = [Path(str(files(f"costbowl.{part}"))) for part in ("scenes", "core", "publish")]
    paths = (file for folder in folders for file in sorted(folder.rglob("*.py")))
    return messages_in(sorted(paths, key=lambda file: file.parent != folders[0]))


@cache
def _messages_in_source(source: str, file: Path) -> list[Message]:
    """The message of each `say` call in one file's source, in order."""
    if f"\n{_MARK}" not in source:
        return []
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    calls.sort(key=lambda call: (call.lineno, call.col_offset))

    def to(name: str) -> list[ast.Call]:
        return [call for call in calls if getattr(call.func, "id", None) == name]

    def text(node: ast.expr) -> str:
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            raise InputError(f"{file}, line {node.lineno}: write a message as a plain string.")
        return node.value

    header = to("messages")[0]
    meanings = GLOSSARY | {str(each.arg): text(each.value) for each in header.keywords}
    found = []
    for call in to("say"):
        name, *forms = map(text, call.args)
        english = dict(zip(("one", "other")[-len(forms) :], forms, strict=True))
        values = {str(each.arg): meanings.get(str(each.arg), "") for each in call.keywords}
        found.append(Message(f"{text(header.args[0])}.{name}", english, values))
    return found
