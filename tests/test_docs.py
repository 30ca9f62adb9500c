"""The manual is held to the product: its commands run, and its links and names exist."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import pnp
from pnp.cli import main
from tests.paper import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


@every_page
def test_every_command_is_one_that_pnp_takes(page):
    for _, *words in (words for words in commands(page) if words[0] == "pnp"):
        command = main
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        assert command.make_context("pnp", words).args == []


@every_page
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
def test_a_newcomers_commands_run_as_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for table in blocks(ROOT / name, "csv")[:1]:
        Path("cards.csv").write_text(table, encoding="utf-8")
    for program, *words in commands(ROOT / name):
        if program == "cp":
            shutil.copytree(words[1], Path(words[1]).name)
        elif program == "pnp" and words[0] != "preview":  # which serves until it is stopped
            # A seed of the test's own, so that each run searches for the same map.
            seeded = words[:2] in (["build", "toileticus"], ["map", "new"])
            result = run(*words, *(["--seed", 1] if seeded else []))
            assert result.exit_code == 0, f"pnp {' '.join(words)}: {result.output}"
    assert list(Path("output").glob("*/kit.pdf"))


def test_the_api_page_has_every_public_name_and_its_example_runs(tmp_path, monkeypatch):
    page = ROOT / "docs" / "api.md"
    named = set(re.findall(r"`pnp\.(\w+)", page.read_text(encoding="utf-8"))) - {"api"}
    assert named == set(pnp.__all__)
    assert all(getattr(pnp, name) for name in named)
    monkeypatch.chdir(tmp_path)
    exec(blocks(page, "python")[0], {})
    assert Path("output/ring-kit/kit.pdf").is_file()
