"""Whatever is wrong with a file, the build either finishes or names the fault and writes nothing.

PNP_FUZZ=50 makes every trial fifty times as long.
"""

import os
from collections import Counter
from random import Random

import pypdfium2
import pytest

from pnp.errors import PnpError
from tests.fuzz import trials

ROUNDS = {
    trials.table: 30,
    trials.excel: 20,
    trials.open_document: 30,
    trials.kit_file: 60,
    trials.template: 40,
    trials.rule_book: 20,
    trials.vector_art: 40,
    trials.bitmap: 40,
    trials.font: 30,
    trials.manifest: 20,
    trials.printer: 40,
    trials.options: 8,
}


def seeds(rounds):
    for seed in range(rounds * int(os.environ.get("PNP_FUZZ", 1))):
        print("seed", seed)  # shown if the test fails
        yield seed


@pytest.mark.parametrize("trial", ROUNDS, ids=lambda trial: trial.__name__)
def test_a_spoilt_file_is_printed_or_refused(trial, tmp_path):
    outcomes = Counter()
    for seed in seeds(ROUNDS[trial]):
        folder = tmp_path / str(seed)
        try:
            result = trial(Random(seed), folder)
        except PnpError:
            outcomes["refused"] += 1
            assert not (folder / "out").exists()
        else:
            outcomes["printed"] += 1
            if result.sheets:
                with pypdfium2.PdfDocument(result.folder / "kit.pdf") as document:
                    assert len(document) >= result.sheets
    assert outcomes["printed"], "the damage is too heavy to reach the writers"
    assert outcomes["refused"], "the damage is too light to find anything"


@pytest.mark.parametrize("trial", [trials.map_file, trials.voyage_log, trials.profile])
def test_a_spoilt_file_is_read_or_refused_by_name(trial, tmp_path):
    read, messages = [], []
    for seed in seeds(20):
        try:
            read.append(trial(Random(seed), tmp_path))
        except PnpError as error:
            messages.append(str(error))
    (file,) = tmp_path.iterdir()
    assert read
    assert messages
    assert [message for message in messages if file.name not in message] == []
