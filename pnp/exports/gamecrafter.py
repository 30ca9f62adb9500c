"""An order for The Game Crafter."""

from pnp.exports import Files, Request
from pnp.exports.order import order_files
from pnp.exports.shops import shop_named


def files(request: Request) -> Files:
    return order_files(shop_named("gamecrafter"), request)
