import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_saved_defaults(tmp_path_factory):
    """Whoever runs the tests may have saved their own printer's settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PNP_CONFIG", str(tmp_path_factory.mktemp("config") / "printer.toml"))
        yield
