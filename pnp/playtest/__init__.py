"""Plays many games by machine, and reports on them. It knows the rules of none.

A game plugs in with a module `pnp/games/NAME/playtest.py`, and its name in `pnp.games.GAMES`.
The module is a `game.Game`. It has:

- `BOTS`, the bots by name, with the default first (`bots.py`);
- `set_up(kit, conditions)`, which checks the kit's numbers and returns a `game.Table`. By then
  the kit's `rules` hold any values from `--set`;
- `odds(kit)`, the tables that `pnp odds` prints (`odds.py`).

A table plays one game at a time. It draws on `Luck` alone, asks its bots through `bots.ask`, and
writes what happened in a `Record`, under the names of its `measures` (`measures.py`):

    measures = (
        Measure("win_rate", "Games won", Kind.RATE, headline=True),
        Measure("win_rate_by_roll", "Wins by opening roll", Kind.RATE, axis="Sum of the dice"),
        Measure("losses", "Causes of loss", Kind.SHARE, headline=True),
        Measure("rules", "Rules in play", Kind.PER_GAME, labels=("sneak", "hide")),
    )

    def play(self, bots, luck, log):
        game = ...  # with luck("deal"), luck("dice") and bots[0](luck("bot"))
        record = Record()
        record.add("win_rate", value=game.won)
        record.add("win_rate_by_roll", sum(game.opening_roll), game.won)
        if not game.won:
            record.add("losses", game.cause_of_loss)
        record.add("rules", "sneak", game.sneaks)
        return record

Batches, intervals, variants, the summary, the JSON and the report all follow from that.
"""
