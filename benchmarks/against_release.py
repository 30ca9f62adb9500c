"""Compares the CPU time of the two games' jobs with an earlier checkout's, side by side.

    git worktree add ../pnp-before f436367
    python benchmarks/against_release.py ../pnp-before [--seeds N] [--first 1] [--job NAME]

Each job is a whole command in a new process, which the two checkouts run in turns. Run at once they
would slow each other, and the quicker one the more, since the slower finishes alone. Each builds
and plays on a map of its own, and has a cache of its own, which is empty before the first job.
Exits with 1 if a job takes more than half of what it did. Needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

TARGET = 0.5
PLAYTEST = "--seed {seed} --workers 1 --games {games}"
JOBS = {
    "map": "map new --seed {seed} --out map-{seed}",
    "kit": "build toileticus --map map-1/map.geojson",
    "odin": "build odin",
    "shaky": "map new --seed {seed} --profile shaky.toml",
    "playtest": f"playtest toileticus --map map-1/map.geojson {PLAYTEST}",
    "playtest-competent": f"playtest toileticus --bot competent --map map-1/map.geojson {PLAYTEST}",
    "playtest-mixed": (
        f"playtest toileticus --bot pirate --bot competent --map map-1/map.geojson {PLAYTEST}"
    ),
    "playtest-random": f"playtest toileticus --bot random --map map-1/map.geojson {PLAYTEST}",
    "playtest-own-bot": "own_bot.py map-1/map.geojson {seed} {games}",
    "playtest-own-table": "own_table.py map-1/map.geojson {seed} {games}",
    "playtest-odin": f"playtest odin {PLAYTEST}",
}
SEARCHES = {"map": 80, "shaky": 4}
"""Their time depends on the seed, so they are run once for each of so many, and the mean is taken.

The earlier checkout takes from 3 to 8 s for a map, so a few seeds could give almost any ratio.
"""
TURNS = 9
"""Any other job is run so many times, and the run with the median ratio is taken."""

OWN_BOT = """
import sys
import pnp

class Miser(pnp.bots("toileticus")["competent"]):
    def choose(self, view, choice):
        return 0 if choice.kind == "bid" else super().choose(view, choice)

file, seed, games = sys.argv[1:]
pnp.run_playtest(
    "toileticus", map=file, seed=int(seed), games=int(games), workers=1, bot=[Miser, "competent"]
)
"""


def cpu_seconds(places: dict[Path, Path], command: str) -> list[float]:
    """Run a command of pnp, or a script, with each checkout, in that checkout's folder."""
    words = command.split()
    arguments = words if words[0].endswith(".py") else ["-m", "pnp", *words]
    seconds = []
    for checkout, folder in places.items():
        child = subprocess.Popen(
            [sys.executable, "-P", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout), "XDG_CACHE_HOME": str(folder / "cache")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise click.ClickException(f"This failed in {checkout}: {command}")
        seconds.append(usage.ru_utime + usage.ru_stime)
    return seconds


@click.command()
@click.argument("before", type=click.Path(exists=True, path_type=Path))
@click.option("--seeds", type=int, help="How many, for the jobs that make a map.")
@click.option("--first", default=1, help="The first seed.")
@click.option("--games", default=2000)
@click.option("--job", "names", multiple=True, type=click.Choice(list(JOBS)))
def main(before: Path, seeds: int | None, first: int, games: int, names: tuple[str, ...]) -> None:
    missed = False
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        places = {before.resolve(): Path(old), Path(__file__).resolve().parents[1]: Path(new)}
        for checkout, folder in places.items():
            (folder / "shaky.toml").write_text("format = 1\nspeed = 0.7\nsteadiness = 0.7\n")
            (folder / "own_bot.py").write_text(OWN_BOT)
            (folder / "own_table.py").write_text(OWN_BOT.replace('[Miser, "competent"]', "Miser"))
            subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "pnp"], check=True)
        for name in names or JOBS:
            if "map-1" in JOBS[name] and not Path(new, "map-1").exists():
                cpu_seconds(places, JOBS["map"].format(seed=1))
            turns = range(first, first + (seeds or SEARCHES[name])) if name in SEARCHES else []
            runs = [
                cpu_seconds(places, JOBS[name].format(seed=seed, games=games))
                for seed in turns or [1] * TURNS
            ]
            if name in SEARCHES:
                then, now = (sum(times) / len(runs) for times in zip(*runs, strict=True))
            else:
                then, now = sorted(runs, key=lambda run: run[1] / run[0])[TURNS // 2]
            missed |= now > TARGET * then
            click.echo(f"{name:20}{then:6.2f} s before, {now:6.2f} s now: {now / then:.3f}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
