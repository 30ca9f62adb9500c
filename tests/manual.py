"""The pages of the manual, and the examples on them."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    """The words of each line of an `sh` block, and of each prompt in a `console` block."""
    text, lines = page.read_text(encoding="utf-8").replace("\\\n", ""), []
    for language, block in re.findall(r"```(sh|console)\n(.*?)```", text, re.DOTALL):
        lines += block.splitlines() if language == "sh" else re.findall(r"(?m)^\$ (.*)", block)
    return [words for line in lines if (words := shlex.split(line, comments=True))]
