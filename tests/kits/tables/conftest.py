import pytest

from pnp.kits.tables import read_table


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a table."""

    def read(contents, name="cards.csv"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_table(tmp_path / name)

    return read
