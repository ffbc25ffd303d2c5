"""Imports Manim with its own defaults, so that no manim.cfg can change a build.

Manim reads the user's and the folder's file as it is imported, with no way to say no. Resetting
`config` afterwards is too late: a mistake in either file has by then raised.
"""

from configparser import ConfigParser

# Hides the `read` that ConfigParser inherits. Manim's own defaults come by `read_file`.
ConfigParser.read = lambda *args, **kwargs: []  # type: ignore[method-assign]
try:
    from manim import config, tempconfig
finally:
    del ConfigParser.read

__all__ = ["config", "tempconfig"]
