"""Adds raw objects, resources, forms and pages to a PDF file, through reportlab's `pdfdoc`.

reportlab's canvas has no transparency groups, masks or fonts by glyph, so the writer works one
level below it. Only this module knows that level.

A value is a dict, a list, a number, a reference that was returned here, or a `str` of PDF source
such as `"/DeviceRGB"` or `"[0 1]"`. Words for people to read go through `string`.
"""

import re
import zlib
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal

from isal import isal_zlib
from reportlab.pdfbase import pdfdoc

from pnp.drawing.geometry import Box
from pnp.writers.reuse import number, numbers

Kind = Literal["ColorSpace", "ExtGState", "Font", "Pattern", "Shading", "XObject"]
Reference = pdfdoc.PDFObjectReference

_LONG_STREAM = 30_000
"""A page's short stream is mostly text, which zlib packs best. Any other is mostly coordinates,
on which ISA-L does nearly as well in far less time."""
_RESOURCE_NAME = re.compile(r"/r\d+")


class PdfFile:
    """A PDF file in the making. Each page and form lists the resources that its operators name."""

    def __init__(
        self, title: str, preferences: Mapping[str, str] = {}, version: tuple[int, int] = (1, 7)
    ) -> None:
        document: Any = pdfdoc.PDFDocument(invariant=True, pdfVersion=version)
        self.document = document
        self.document.setTitle(title)
        self.document.setAuthor("")
        self.document.setSubject("")
        self.document.setCreator("pnp")
        self.document.Catalog.ViewerPreferences = self._source_of(preferences)
        self.document.Catalog.Outlines = None
        self._names: dict[Hashable, str] = {}
        self._resources: dict[str, tuple[Kind, str]] = {}
        """By name, each with its entry in a dict of resources."""
        self._unfinished: list[tuple[pdfdoc.PDFDictionary, Callable[[], Mapping[str, Any]]]] = []

    def add(self, value: Mapping[str, Any] | list[Any] | Reference) -> Reference:
        """Store a dict or a list as an object of its own."""
        return value if isinstance(value, Reference) else self.source(self._source_of(value))

    def source(self, text: str | bytes) -> Reference:
        """Store PDF source as an object of its own."""
        reference: Reference = self.document.Reference(text, f"S{self.document.objectcounter}")
        return reference

    def later(self, entries: Callable[[], Mapping[str, Any]]) -> Reference:
        """Store a dict that is known only when the file is saved, such as a font subset's."""
        empty = pdfdoc.PDFDictionary()
        self._unfinished.append((empty, entries))
        reference: Reference = self.document.Reference(empty)
        return reference

    def stream(self, data: bytes, entries: Mapping[str, Any] = {}) -> Reference:
        """Store a stream. It is compressed, unless its entries name the `Filter` that it has."""
        if "Filter" not in entries:
            thorough = len(data) < _LONG_STREAM and not entries
            data = zlib.compress(data, 5) if thorough else isal_zlib.compress(data, 3)
            entries = {**entries, "Filter": "/FlateDecode"}
        head = self._source_of({**entries, "Length": len(data)})
        return self.source(b"%b\nstream\n%b\nendstream" % (head, data))

    def resource(self, kind: Kind, key: Hashable, build: Callable[[], Any]) -> str:
        """Return the `/name` by which operators use a value, which is built once for each key."""
        if (kind, key) not in self._names:
            reference = self.add(build())
            name = self._names[kind, key] = f"/r{len(self._names)}"
            self._resources[name] = kind, f"{name} {self._source_of(reference).decode()}"
        return self._names[kind, key]

    def content(self, operators: str, entries: Mapping[str, Any]) -> Reference:
        """Store operators as a stream with its own resources, such as a tiling pattern."""
        resources = {"Resources": self._resources_of(operators)}
        return self.stream(operators.encode("latin-1"), {**entries, **resources})

    def form(self, operators: str, box: Box, entries: Mapping[str, Any] = {}) -> Reference:
        """Store operators as a form, which a `Group` entry makes a transparency group."""
        return self.content(operators, {"Subtype": "/Form", "BBox": corners(box), **entries})

    def page(self, operators: str, box: Box, entries: Mapping[str, Any] = {}) -> Reference:
        """Append a page, whose box is in points."""
        page = {
            "Type": "/Page",
            "Parent": self.document.Reference(self.document.Pages),
            "MediaBox": corners(box),
            "Contents": self.stream(operators.encode("latin-1")),
            "Resources": self._resources_of(operators),
        }
        reference = self.add({**page, **entries})
        self.document.Pages.addPage(reference)
        return reference

    def bookmarks(self, pages: list[tuple[str, Reference]]) -> None:
        """List titles, each with its page, in the viewer's side panel."""
        if not pages:
            return

        def item(n: int) -> Reference:
            title, page = pages[n]
            own = {"Title": string(title), "Dest": [page, "/Fit"], "Parent": outline}
            sides = {"Prev": n - 1, "Next": n + 1}
            return self.later(
                lambda: own | {side: items[m] for side, m in sides.items() if 0 <= m < len(items)}
            )

        outline = self.later(lambda: {"First": items[0], "Last": items[-1], "Count": len(items)})
        items = [item(n) for n in range(len(pages))]
        self.document.Catalog.Outlines = outline

    def save(self, catalog: Mapping[str, Any] = {}, info: Mapping[str, Any] = {}) -> bytes:
        """Return the file. `catalog` and `info` replace the usual entries, as PDF/X needs."""
        for dictionary, entries in self._unfinished:
            dictionary.dict.update(self._entries(entries()))
        self.document.info.digest(self.document.signature)
        if catalog:
            pages = self.document.Reference(self.document.Pages)
            whole = {"Type": "/Catalog", "Pages": pages, **catalog}
            self.document.Catalog = pdfdoc.PDFDictionary(self._entries(whole))
        if info:
            self.document.info = pdfdoc.PDFDictionary(self._entries(info))
        return bytes(self.document.format())

    def _entries(self, values: Mapping[str, Any]) -> dict[str, bytes]:
        return {key: self._source_of(value) for key, value in values.items()}

    def _source_of(self, value: Any) -> bytes:
        """Return a value as PDF source. pdfdoc's own dicts and arrays are far slower."""
        if isinstance(value, str):
            return value.encode("latin-1")
        if isinstance(value, bool):
            return b"true" if value else b"false"
        if isinstance(value, int | float):
            return number(value, 6).encode()
        if isinstance(value, list | tuple):
            return b"[%b]" % b" ".join(map(self._source_of, value))
        if isinstance(value, Reference):
            return b"%d %d R" % self.document.idToObjectNumberAndVersion[value.name]
        entries = self._entries(value).items()
        return b"<<%b>>" % b" ".join([b"/%b %b" % (key.encode(), part) for key, part in entries])

    def _resources_of(self, operators: str) -> str:
        """Return the source of the dict of resources that some operators name."""
        used: dict[str, str] = {}
        for name in sorted(self._resources.keys() & _RESOURCE_NAME.findall(operators)):
            kind, entry = self._resources[name]
            used[kind] = used.get(kind, "") + entry
        return f"<<{''.join(f'/{kind}<<{entries}>>' for kind, entries in used.items())}>>"


def string(text: str) -> str:
    """Return the PDF source of a text string."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def corners(box: Box) -> str:
    """Return the PDF source of a rectangle."""
    return f"[{numbers((box.x, box.y, box.right, box.bottom))}]"
