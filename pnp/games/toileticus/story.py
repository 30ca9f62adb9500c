"""One game, told in words."""

from collections.abc import Iterator, Sequence
from string import Formatter
from typing import Any

from pnp.games.toileticus.engine.state import GameSetup, GameState
from pnp.games.toileticus.engine.turns import Ending, standings, winners
from pnp.wording import plural

# A field's number is its place in the event, after the kind. Its name says how it is worded.
_LINES = {
    "round": "\nRound {1:round}: {0:seat} has the Spyglass.",
    "recruit": "  {0:seat} takes on a crew of {1:crew}.",
    "stay": "  {0:seat} stays at {1:land}.",
    "follow": "  {0:seat} follows a Course to {1:land}.",
    "follow as navigator": "  {0:seat} follows a Course, earned as Navigator, to {1:land}.",
    "plot": "  {0:seat} plots a Course for {1:land} with a crew of {2:crew}.",
    "arrive": "    Arrives. {2:seat} takes {3:chips} as Navigator.",
    "wrong landing": "    Lands at {2:land} instead.",
    "decline to dock": "    Does not dock, and stays at {1:land}.",
    "wreck": "    Wrecked on the rocks. {0:seat} and {2:seat} each take a Shipwreck Counter.",
    "time out": "    The sand runs out. {0:seat} and {2:seat} each take a Shipwreck Counter.",
    "collect": "    Takes {1:item} aboard.",
    "fight": "    Fights {1:item} with a crew of {2:crew}.",
    "roll": "      {1:dice} against {2:dice}: {3:losses}.",
    "beat monster": "    Beats {1:item}.",
    "lose to monster": "    The crew falls to {1:item}. Back to Olympus.",
    "trade": "    Trades with {1:seat}: gives {2:item}, takes {3:item}, and {4:price}.",
    "trade refused": "    Offers {1:seat} {2:item} for {3:item}, {4:price}, and is refused.",
    "attack": "    Attacks {1:seat}, with a crew of {2:crew} against {3:crew}.",
    "attack won": "    {0:seat} wins, and takes {2:items}. {1:seat} goes to Olympus.",
    "attack lost": (
        "    {0:seat} beats off the attack, and takes {2:items}. {1:seat} goes to Olympus."
    ),
    "both sink": "    Both crews fall, and both ships go to Olympus.",
    "place card": "    Delivers {1:item}, for {2:points} points.",
    "unload unmatched": "    Unloads {1:item}, with no card for it.",
    "put back": "    {0:seat} puts {1:item} on {2:land}.",
    "persuade": "    Bids {3:bid} against {2:seat}'s {4:bid}, and moves up in {1:item}'s row.",
    "fail to persuade": "    Bids {3:bid} against {2:seat}'s {4:bid}: {1:item}'s row is unchanged.",
}


def opening(game: GameState, seats: Sequence[str]) -> Iterator[str]:
    """Yield the table before the first turn, secrets and all."""
    items, lands = game.box.items, game.box.sea.lands
    yield "Dice are shown as attack/defence.\n"
    for land, item in enumerate(game.lying):
        if item is not None:
            yield f"The {items[item]} lies on {lands[land]}."
    for seat, hand in enumerate(game.hands):
        wanted = ", ".join(items[item] for item in sorted(hand))
        yield f"Seat {seat + 1}, {seats[seat]}, has {game.ships[seat].chips} chips and: {wanted}."


def story(game: GameState, ending: Ending, seats: Sequence[str]) -> Iterator[str]:
    wording = _Wording(game.box, seats)
    for kind, *facts in game.events:
        yield wording.format(_LINES[kind], *facts)
    yield f"\n{ending.value}, and the game is over."
    by_seat = standings(game)
    for name, ship, standing in zip(seats, game.ships, by_seat, strict=True):
        tokens = f"cards {standing.cards}, chips {ship.chips}, Shipwreck Counters {ship.wrecks}"
        yield f"  {name} scores {standing.score:g} ({tokens})."
    names = [seats[seat] for seat in winners(by_seat)]
    yield f"{' and '.join(names)} {'share the win' if names[1:] else 'wins'}."


class _Wording(Formatter):
    def __init__(self, box: GameSetup, seats: Sequence[str]) -> None:
        self.box, self.seats = box, seats

    def format_field(self, fact: Any, name: str) -> str:
        match name:
            case "seat":
                return self.seats[int(fact)]
            case "land":
                return self.box.sea.lands[int(fact)]
            case "item":
                return "no Item" if fact is None else f"the {self.box.items[fact]}"
            case "items":
                return " and ".join(f"the {self.box.items[item]}" for item in fact) or "nothing"
            case "chips":
                return _chips(fact)
            case "price":
                return f"{'asks' if fact < 0 else 'adds'} {_chips(abs(fact))}"
            case "dice":
                return " ".join(f"{die.attack}/{die.defence}" for die in fact)
            case "losses":
                return f"loses {fact.ours}, kills {fact.theirs}"
        return str(fact)


def _chips(count: int) -> str:
    return f"{count} {plural('chip', count)}"
