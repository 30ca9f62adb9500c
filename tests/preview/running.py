"""A real preview in a thread, and what a browser would ask of it."""

import json
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from queue import Queue
from threading import Event, Thread
from urllib.parse import urlsplit

import pnp

PATIENCE = 60
"""Seconds. Only a failing test waits this long."""


@dataclass
class Preview:
    url: str

    def get(self, address, **headers):
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)) as connection:
            connection.request("GET", address, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.read()

    def news(self, that=lambda news: True):
        """The first news of which something is true, since one save may be seen in steps."""
        version = ""
        while news := json.loads(self.get(f"/news?{version}")[1]):
            if that(news):
                return news
            version = news["version"]
        raise AssertionError("The preview did not change.")


@contextmanager
def previewing(source, **options):
    addresses, stop = Queue(), Event()
    settings = {"port": 0, "ready": addresses.put, "stop": stop}
    thread = Thread(
        target=pnp.serve_preview, args=(source, pnp.Options(**options)), kwargs=settings
    )
    thread.start()
    try:
        yield Preview(addresses.get(timeout=PATIENCE))
    finally:
        stop.set()
        thread.join()


def figures(news, view="pieces"):
    return [figure for section in news["catalogue"][view] for figure in section["figures"]]


def labels(news):
    return [figure["label"] for figure in figures(news)]


def pictures(news):
    return [figure["picture"] for figure in figures(news)]
