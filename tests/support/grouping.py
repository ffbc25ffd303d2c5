"""Keeps a clip's audits on one worker, dataset by dataset, so that each is rehearsed once."""

import pytest

from costbowl.core.lessons.catalogue import catalogue


def _rehearsal_of(item):
    """The clip and the data that a test looks at, by its parameters or its file's name."""
    given = item.callspec.params if hasattr(item, "callspec") else {}
    clip = given.get("clip")
    if item.path.parent.name == "figures":
        owners = {f"test_{entry.module}": name for name, entry in catalogue().items()}
        clip = owners.get(item.path.stem, clip)
    return (clip, str(given.get("data", "builtin"))) if isinstance(clip, str) else ("", "")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The other tests are the slow ones; going first, they leave no worker idle at the end.
    items.sort(key=_rehearsal_of)
    for item in items:
        if clip := _rehearsal_of(item)[0]:
            item.add_marker(pytest.mark.xdist_group(clip))
