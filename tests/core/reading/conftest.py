import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.settings import Settings
from costbowl.core.reading.table import read_table


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, Settings(**options).read_options())

    return read


@pytest.fixture
def refusal(read):
    """The message, without the file's path."""

    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        return str(caught.value).partition("data: ")[2]

    return refusal
