"""Wand of Odin as `pnp playtest` plays it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pnp.engine import BotMaker, Conditions, Log, Luck, Measure, OddsTable, Record, Records
from pnp.games.odin.engine import new_game, play
from pnp.games.odin.engine.turn import ABANDONED_AFTER
from pnp.games.odin.engine.view import HomeArts
from pnp.games.odin.engine.worlds import home_arts_of
from pnp.games.odin.odds import hide_chance, sneak_chance
from pnp.games.odin.rules import VALUES, Rules, rules_of
from pnp.games.odin.statistics import MEASURES, Result, cause_of_loss, records_of, result_of
from pnp.kits.model import Kit
from pnp.unused import refuse_map_options


@dataclass(frozen=True)
class OdinSetup:
    rules: Rules
    home_arts: HomeArts

    @property
    def measures(self) -> Sequence[Measure]:
        return MEASURES

    @property
    def notes(self) -> Sequence[str]:
        if self.rules.limit_turns:
            return ()
        return (
            f"With no limit on turns, a game not won by turn {ABANDONED_AFTER} counts as lost.",
        )

    def play(self, bots: Sequence[BotMaker], luck: Luck, log: Log | None) -> Record:
        (record,) = records_of([self._result(bots, luck, log)])
        return record

    def play_many(self, bots: Sequence[BotMaker], lucks: Sequence[Luck]) -> Records:
        return records_of([self._result(bots, luck, None) for luck in lucks])

    def _result(self, bots: Sequence[BotMaker], luck: Luck, log: Log | None) -> Result:
        game = new_game(self.rules, self.home_arts, bots[0](luck("bot")), luck, log)
        opening_roll = int(sum(game.quester.ratings))
        play(game)
        if log:
            ending = "Won: all four Shards" if game.won else f"Lost: {cause_of_loss(game)}"
            log(f"{ending}, on turn {game.turn}.")
        return result_of(game, opening_roll)


def set_up(kit: Kit, conditions: Conditions) -> OdinSetup:
    refuse_map_options(kit.title, conditions.map, conditions.profile)
    return OdinSetup(rules_of(kit), home_arts_of(kit))


def odds(kit: Kit) -> list[OddsTable]:
    """Return the chances of sneaking and hiding, which no rule of a kit can change."""
    sneak: dict[tuple[int, ...], float]
    hide: dict[tuple[int, ...], float]
    sneak = {(s, g): float(sneak_chance(s, g)) for s in VALUES for g in VALUES}
    hide = {(total,): float(hide_chance(total)) for total in range(2 * max(VALUES) + 1)}
    return [
        OddsTable("sneak", "Sneaking past an unknown critter", ("Stealth", "Guile"), sneak),
        OddsTable("hide", "Hiding from an unknown critter", ("Stealth + Guile",), hide),
    ]
