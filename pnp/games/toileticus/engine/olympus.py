"""Delivering cargo, and persuading a card out of its place."""

from msgspec import Struct

from pnp.games.toileticus.engine.sailing import put_back
from pnp.games.toileticus.engine.state import GameState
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
            points = game.box.rules.space_values[len(game.board[item])]
            game.hands[captain] -= {item}
            game.board = replaced(game.board, item, (*game.board[item], captain))
            game.note("place card", captain, item=item, points=points)
        else:
            game.note("unload unmatched", captain, item=item)
    put_back(game, captain)


def persuade(game: GameState) -> None:
    captain = game.captain
    swaps: list[Swap | None] = [None]
    for item, row in enumerate(game.board):
        if captain in row and (space := row.index(captain)):
            swaps.append(Swap(item, space, row[space - 1]))
    swap = game.ask(captain, "persuade", tuple(swaps))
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
    game.note(kind, captain, other=swap.other, item=swap.item, bid=bid, reply=reply)
