"""Follows walk-through.md as a reader would, for its pictures and for its test."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).with_name("walk-through.md")


def blocks(language: str) -> list[str]:
    """The page's code blocks in one language."""
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE.read_text("utf-8"))


def follow(folder: Path) -> list[str]:
    """Saves the page's two files in the folder, runs its commands, and returns their output."""
    for name, language in (("marks.csv", "csv"), ("lesson.toml", "toml")):
        (folder / name).write_text(blocks(language)[0], "utf-8")
    programs = Path(sys.executable).parent
    return [
        subprocess.check_output([programs / program, *arguments], cwd=folder, encoding="utf-8")
        for program, *arguments in map(shlex.split, blocks("sh"))
    ]
