"""The default bot. It hunts the critter that promises most for the walk, one fight ahead."""

from functools import lru_cache
from random import Random
from typing import Any

from pnp.engine import Choice
from pnp.games.odin.bots.prospects import Prospect, Prospects
from pnp.games.odin.bots.routes import Route, best_route
from pnp.games.odin.engine import (
    AcePlay,
    Art,
    Ask,
    Chip,
    Comparison,
    Reroll,
    Sighting,
    Tile,
    View,
)
from pnp.games.odin.engine.board import Cell, cells_apart
from pnp.games.odin.engine.piecepack import MAGIC, START, WAR
from pnp.games.odin.engine.view import home_bonuses

WORTH_A_WALK = 0.5
MIDDLING_CHIP = 3

_METHODS: dict[str, str] = {kind: kind.replace(" ", "_") for kind in Ask}


class CompetentBot:
    def __init__(self, rng: Random) -> None:
        self._prospects = Prospects()
        self.route: Route = ()
        self.planned_for: object = None
        """What it knew when it chose the route, which holds for as long as that does."""
        self.lose_to: int | None = None
        """The number of the critter to which it means to lose, so that it may die."""
        self.long_shots: list[int] = []
        """The critters that it attacks against the odds, when nothing else is left to try."""

    def choose(self, view: View, choice: Choice[Any]) -> Any:
        """Pass a choice to the method that is named after its kind."""
        return getattr(self, _METHODS[choice.kind])(view, choice.options, choice.about)

    def move(self, view: View, options: tuple[Tile | None, ...], _: None) -> Tile | None:
        quester, route = view.quester, self.route
        known = (view.board, view.critters, quester.ratings, quester.aces)
        if known != self.planned_for or (route and route[0] not in options):
            route = self._plan(view, may_move_into=quester.tile in options)
        self.route = route[1:]
        self.planned_for = None if len(route) == 1 else known
        return route[0] if route else None

    def _plan(self, view: View, may_move_into: bool) -> Route:
        seen = self._prospects.on_map(view)
        goals = self._goals(view, seen)
        if not goals:
            return ()
        tolls = {p.critter.tile: p.toll for p in seen}
        return best_route(view, goals, tolls, may_move_into)

    def _goals(self, view: View, seen: list[Prospect]) -> dict[Tile, float]:
        """Return the tiles that are worth going to, and how much."""
        self.lose_to, self.long_shots = None, []
        goals = {p.critter.tile: p.best for p in seen if p.best > WORTH_A_WALK}
        if goals or view.hidden_tiles:
            return goals
        deadly = [p.critter for p in seen if min(p.wins[WAR], p.wins[MAGIC]) < 0.5]
        if deadly and view.quester.may_die(view.rules):
            # The victor keeps the Shards, so it had better be one that is easy to beat.
            victor = min(deadly, key=lambda critter: _toughness(view, critter))
            self.lose_to = victor.number
            return {victor.tile: 1}
        hopes = {p.critter: hope for p in seen if (hope := p.shards * max(p.wins))}
        self.long_shots = [critter.number for critter in hopes]
        return {critter.tile: hope for critter, hope in hopes.items()}

    def _must_fight(self, critter: Sighting) -> bool:
        return critter.number == self.lose_to or critter.number in self.long_shots

    def sneak(self, view: View, _: object, critter: Sighting) -> bool:
        return not self._must_fight(critter) and self._prospects.of(view, critter).sneak

    def hide(self, view: View, _: object, critter: Sighting) -> bool:
        return True

    def fight(self, view: View, _: object, critter: Sighting) -> bool:
        return self._must_fight(critter) or self._prospects.of(view, critter).best > 0

    def attack(self, view: View, arts: tuple[Art, ...], critter: Sighting) -> Art:
        prospect = self._prospects.of(view, critter)
        if critter.number == self.lose_to:
            return min(arts, key=lambda art: (art not in (WAR, MAGIC), prospect.wins[art]))
        if critter.number in self.long_shots:
            return max(arts, key=prospect.wins.__getitem__)
        return max(arts, key=lambda art: (prospect.attacks[art], prospect.wins[art]))

    break_tie = attack

    def aces(self, view: View, plays: tuple[AcePlay, ...], comparison: Comparison) -> AcePlay:
        """Spend the fewest aces that win, or else tie."""
        if comparison.critter.number == self.lose_to:
            return AcePlay(0, 0)
        rules, short = view.rules, comparison.against - view.quester.ratings[comparison.art]

        def merit(play: AcePlay) -> tuple[bool, bool, int]:
            added = play.kept * rules.ace_kept + play.spent * rules.ace_spent
            return added > short, added >= short, -play.spent

        return max(plays, key=merit)

    def reroll(self, view: View, options: tuple[Reroll | None, ...], _: None) -> Reroll | None:
        """Re-roll the lowest die: it has least to lose, and any die may come up Supreme."""
        ratings = view.quester.ratings
        return min(filter(None, options), key=lambda reroll: ratings[reroll.art])

    def die(self, view: View, _: object, critter: Sighting) -> bool:
        return self.lose_to is not None

    def place(self, view: View, cells: tuple[Cell, ...], _: Tile) -> Cell:
        """Place a tile near the start, since a compact map makes for short walks."""
        return _nearest(cells, view.board.cells[START])

    def meet(self, view: View, critters: tuple[Sighting, ...], _: None) -> Sighting:
        return max(critters, key=lambda critter: self._prospects.of(view, critter).best)

    def call(self, view: View, sleepers: tuple[Sighting, ...], _: Tile) -> Sighting:
        """Call the sleeper that has most bonus to lose."""
        return max(sleepers, key=lambda sleeper: sleeper.tile.number)

    def peek(self, view: View, arts: tuple[Art, ...], critter: Sighting) -> Art:
        return max(arts, key=self._prospects.of(view, critter).wins.__getitem__)

    def give_up(self, view: View, chips: tuple[Chip, ...], _: Sighting) -> Chip:
        return max(chips, key=lambda chip: chip in view.quester.used)

    def take_aces(self, view: View, _: object, critter: Sighting) -> bool:
        return True

    def fall_back(self, view: View, tiles: tuple[Tile, ...], _: None) -> Tile:
        return tiles[0]


@lru_cache(maxsize=4096)
def _nearest(cells: tuple[Cell, ...], target: Cell) -> Cell:
    return min(cells, key=lambda cell: cells_apart(cell, target))


def _toughness(view: View, critter: Sighting) -> float:
    """Return a critter's lowest strength, taking each face-down chip to be middling."""
    bonuses = home_bonuses(view.home_arts, view.quester, critter.home, critter.tile)
    return min(
        [
            (MIDDLING_CHIP if shown is None else shown) + bonuses[art]
            for art, shown in enumerate(critter.shown)
        ]
    )
