"""What a build leaves in the cache, so that the same request need not even parse the data."""

from pydantic import BaseModel

from costbowl.publish.build.folder import Folder
from costbowl.publish.manifest import hash_of


class Receipt(BaseModel):
    """Of the clips asked for, those on the page and why the data cannot have the others.

    `files` has the hash of each of the folder's files, or is None if a clip is out of date.
    """

    clips: list[str]
    impossible: dict[str, str]
    files: dict[str, str | None] | None = None

    def is_true_of(self, folder: Folder) -> bool:
        return self.files == {name: hash_of(folder.path / name) for name in folder.owned}
