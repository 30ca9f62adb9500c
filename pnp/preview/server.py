"""Serves the preview to this computer alone. An address is a key in a table, and never a path."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

import msgspec

from pnp.bundled import TEMPLATES
from pnp.errors import InputError
from pnp.preview.stage import Stage
from pnp.writers.svg import write_svg

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8635

_PATIENCE = 20
"""Seconds for which a request for news is held, before the page is told to ask again."""

_PAGE = {
    "/": ("index.html", "text/html"),
    "/preview.css": ("preview.css", "text/css"),
    "/preview.js": ("preview.js", "text/javascript"),
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving(stage: Stage, port: int | None) -> Iterator[str]:
    """Serves in the background, and gives the page's address."""
    with _listen(stage, port) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_address[1]}/"
        finally:
            server.shutdown()


def _listen(stage: Stage, port: int | None) -> "_Server":
    if port is None:
        with suppress(OSError):
            return _Server(stage, USUAL_PORT)
    try:
        return _Server(stage, port or 0)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or "there is no such port"
        raise InputError(f"Cannot serve on port {port}: {cause}. Try another --port.") from None


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32
    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is in use

    def __init__(self, stage: Stage, port: int) -> None:
        self.stage = stage
        self.page = {
            address: ((TEMPLATES / "preview" / name).read_bytes(), kind)
            for address, (name, kind) in _PAGE.items()
        }
        super().__init__((LOOPBACK, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed, or has scrolled on
            super().handle()

    def do_GET(self) -> None:
        address, _, query = self.path.partition("?")
        # A web site can point its own name at this computer, but then that name is the Host.
        if self.headers.get("Host", "").lower().rsplit(":", 1)[0] not in (LOOPBACK, "localhost"):
            self._reply(b"The preview answers only as localhost.", status=HTTPStatus.FORBIDDEN)
        elif address in self.server.page:
            self._reply(*self.server.page[address])
        elif address == "/news":
            self._news(seen=query)
        elif picture := self.server.stage.scene.gallery.pictures.get(address):
            self._reply(write_svg(picture()), "image/svg+xml")
        else:
            self._reply(b"Not found.", status=HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for news of the kit."""

    def _news(self, seen: str) -> None:
        scene = self.server.stage.after(seen, _PATIENCE)
        news = scene and {
            "version": scene.version,
            "catalogue": scene.gallery.catalogue,
            "error": scene.error,
        }
        self._reply(msgspec.json.encode(news), "application/json")

    def _reply(
        self, body: bytes, kind: str = "text/plain", status: HTTPStatus = HTTPStatus.OK
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
