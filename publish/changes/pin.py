"""`costbowl pin`: a built site's automatic choices, as lesson keys."""

from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.publish.manifest import Manifest, read_manifest

_HEADER = """\
# What costbowl chose for this site. To keep a choice when the data changes, paste its line into
# the lesson file, above any [[ask]]. Delete the line to let costbowl choose again.
"""


def built_manifest(site: Path) -> Manifest:
    """The site's manifest. Raises InputError if there is none."""
    if not (manifest := read_manifest(site)):
        raise InputError(f"There is no built site in {site}. Build it first, or name it by --out.")
    return manifest


def pinned_keys(site: Path) -> str:
    """TOML that fixes each automatic choice at the value that the site has."""
    manifest = built_manifest(site)
    if not manifest.fit:
        raise InputError(
            f"An older costbowl built {site}, and recorded no choices. Build it again."
        )
    return _HEADER + "".join(f"pinned.{key} = {value}\n" for key, value in manifest.choices.items())
