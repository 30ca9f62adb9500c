"""Delivering cargo, and persuading a card out of its place."""

from msgspec import Struct

from pnp.games.toileticus.engine.sailing import put_back
from pnp.games.toileticus.engine.state import GameState, hand_of
from pnp.games.tuples import replaced


class Swap(Struct, frozen=True):
    """A swap of the Captain's card with the one directly to its left."""

    item: int
    space: int
    """Where the Captain's card is, from 0 at the left."""
    other: int
    """The seat whose card is in the way."""


def deliver(game: GameState) -> None:
    """Unload the Captain's cargo at Olympus."""
    captain = game.captain
    for item in game.ships[captain].cargo:
        if item in game.hands[captain]:
            row = game.board[item]
            game.hands[captain] = hand_of(game.hands[captain] - {item})
            game.board = replaced(game.board, item, (*row, captain))
            game.events.append(("place card", captain, item, game.box.rules.space_values[len(row)]))
        else:
            game.events.append(("unload unmatched", captain, item))
    put_back(game, captain)


def swaps(game: GameState) -> tuple[Swap | None, ...]:
    captain = game.captain
    found: list[Swap | None] = [None]
    for item, row in enumerate(game.board):
        if captain in row and (space := row.index(captain)):
            found.append(Swap(item, space, row[space - 1]))
    return tuple(found)


def persuade(game: GameState) -> None:
    captain = game.captain
    swap = game.ask(captain, "persuade", swaps(game))
    if swap is None:
        return
    # No chip moves until both have bid, so that neither view betrays the other's fist.
    bid = game.ask(captain, "bid", range(game.ships[captain].chips + 1), swap)
    reply = game.ask(swap.other, "bid", range(game.ships[swap.other].chips + 1), swap)
    game.pay(captain, reply - bid)
    game.pay(swap.other, bid - reply)
    if bid > reply:
        row = replaced(game.board[swap.item], swap.space - 1, captain)
        game.board = replaced(game.board, swap.item, replaced(row, swap.space, swap.other))
    kind = "persuade" if bid > reply else "fail to persuade"
    game.events.append((kind, captain, swap.item, swap.other, bid, reply))
