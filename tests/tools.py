"""Programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of these programs that is installed."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if os.environ.get("PNP_REQUIRE_TOOLS"):
        pytest.fail(f"{names[0]} is not installed")
    return pytest.skip(f"{names[0]} is not installed")
