"""One game, told in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from pnp.games.toileticus.engine.state import Event, GameState
from pnp.games.toileticus.engine.turns import Ending, standing, winners
from pnp.wording import plural

_LINES = {
    "round": "\nRound {round}: {seat} has the Spyglass.",
    "recruit": "  {seat} takes on a crew of {crew}.",
    "stay": "  {seat} stays at {land}.",
    "follow": "  {seat} follows a Course to {land}.",
    "follow as navigator": "  {seat} follows a Course, earned as Navigator, to {land}.",
    "plot": "  {seat} plots a Course for {land} with a crew of {crew}.",
    "arrive": "    Arrives. {other} takes {chips} as Navigator.",
    "wrong landing": "    Lands at {land} instead.",
    "decline to dock": "    Does not dock, and stays at {land}.",
    "wreck": "    Wrecked on the rocks. {seat} and {other} each take a Shipwreck Counter.",
    "time out": "    The sand runs out. {seat} and {other} each take a Shipwreck Counter.",
    "collect": "    Takes the {item} aboard.",
    "fight": "    Fights the {item} with a crew of {crew}.",
    "roll": "      {ours} against {theirs}: loses {losses.ours}, kills {losses.theirs}.",
    "beat monster": "    Beats the {item}.",
    "lose to monster": "    The crew falls to the {item}. Back to Olympus.",
    "trade": "    Trades with {other}: gives {give}, takes {take}, and {price}.",
    "trade refused": "    Offers {other} {give} for {take}, {price}, and is refused.",
    "attack": "    Attacks {other}, with a crew of {crew} against {defenders}.",
    "attack won": "    {seat} wins, and takes {items}. {other} goes to Olympus.",
    "attack lost": "    {seat} beats off the attack, and takes {items}. {other} goes to Olympus.",
    "both sink": "    Both crews fall, and both ships go to Olympus.",
    "place card": "    Delivers the {item}, for {points} points.",
    "unload unmatched": "    Unloads the {item}, with no card for it.",
    "put back": "    {seat} puts the {item} on {land}.",
    "persuade": "    Bids {bid} against {other}'s {reply}, and moves up in the {item}'s row.",
    "fail to persuade": "    Bids {bid} against {other}'s {reply}: the {item}'s row is unchanged.",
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
    for event in game.events:
        yield _told(event, game, seats)
    yield f"\n{ending.value}, and the game is over."
    for seat, ship in enumerate(game.ships):
        score, cards, _ = standing(game, seat)
        tokens = f"cards {cards}, chips {ship.chips}, Shipwreck Counters {ship.wrecks}"
        yield f"  {seats[seat]} scores {score:g} ({tokens})."
    names = [seats[seat] for seat in winners(game)]
    yield f"{' and '.join(names)} {'share the win' if names[1:] else 'wins'}."


def _told(event: Event, game: GameState, seats: Sequence[str]) -> str:
    items = game.box.items

    def worded(name: str, fact: Any) -> Any:
        match name:
            case "seat" | "other":
                return seats[fact]
            case "land":
                return game.box.sea.lands[fact]
            case "item":
                return items[fact]
            case "give" | "take":
                return "no Item" if fact is None else f"the {items[fact]}"
            case "chips":
                return _chips(fact)
            case "price":
                return f"{'asks' if fact < 0 else 'adds'} {_chips(abs(fact))}"
            case "items":
                return " and ".join(f"the {items[item]}" for item in fact) or "nothing"
            case "ours" | "theirs":
                return " ".join(f"{die.attack}/{die.defence}" for die in fact)
        return fact

    facts = {"seat": event.seat, **event.facts}
    return _LINES[event.kind].format_map({name: worded(name, facts[name]) for name in facts})


def _chips(count: int) -> str:
    return f"{count} {plural('chip', count)}"
