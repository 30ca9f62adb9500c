"""Whatever stdout and stderr are, the files are written and there is no traceback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.paper import write


def deck(folder, redirection, **environment):
    write(folder, {"cards.csv": "title,back,count\nAce,Deck,9"})
    result = subprocess.run(
        ["sh", "-c", f'"$0" -m pnp deck cards.csv {redirection}', sys.executable],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
    )
    assert (folder / "output/cards/kit.pdf").is_file()
    assert b"Traceback" not in result.stderr
    return result


pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")


def test_a_terminal_that_lacks_a_dash(tmp_path):
    assert b"Fold sheets 1?3" in deck(tmp_path, "", PYTHONIOENCODING="latin-1").stdout


def test_a_full_stdout(tmp_path):
    result = deck(tmp_path, ">/dev/full")
    assert result.returncode == 2
    assert b"No space left" in result.stderr


def test_a_closed_stderr(tmp_path):
    assert deck(tmp_path, "2>&-").returncode == 0
