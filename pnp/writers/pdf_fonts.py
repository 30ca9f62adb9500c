"""Embeds the glyphs that a document uses of one font.

Each cluster becomes one glyph of the embedded font, with the text that it stands for. So a
ligature, a letter with marks or an Indic syllable copies out as it was typed.
"""

import re
from functools import lru_cache
from typing import Any

from pnp.drawing.typesetting.font import Contours, Font
from pnp.drawing.typesetting.shaping import Cluster, Glyph, Word
from pnp.errors import InputError
from pnp.writers.pdf_objects import PdfFile
from pnp.writers.truetype import EM, Outline, outline_of, truetype

_MOST_GLYPHS = _MOST_POINTS = 0x7FFF
_ENTRIES_IN_A_BLOCK = 100
_MIRRORED = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")
"""Right-to-left text is stored as it looks. PDFium mirrors its brackets again to copy them."""
_CORNERS = Contours("MM", [(0, 0), (1, -0.7)])
"""Two points, which print nothing. PDFium would not copy an emoji whose glyph had no extent."""
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""

_Entry = tuple[str, tuple[Glyph, ...], int]
"""A text, the glyphs that show it, and its width in thousandths of an em."""


class Subset(dict[Word, str]):
    """Maps each word to the contents of a `TJ` array, and embeds their glyphs with the file."""

    def __init__(self, font: Font, file: PdfFile) -> None:
        self._font, self._file = font, file
        self._codes: dict[_Entry, int] = {("", (), 0): 0}
        self._clusters: tuple[dict[Cluster, tuple[str, int]], ...] = {}, {}
        """What `_encoded` gave, for each direction."""
        self.name = file.resource("Font", font, lambda: file.later(self._dictionary))

    def __missing__(self, word: Word) -> str:
        parts, pen, written = [], 0.0, 0
        known = self._clusters[word.right_to_left]
        for cluster in word.clusters:
            if cluster not in known:
                known[cluster] = self._encoded(cluster, word.right_to_left)
            codes, width = known[cluster]
            pen += cluster.width
            reached, written = written + width, round(1000 * pen)
            excess = reached - written
            parts.append(f"{codes}{excess} " if excess else codes)
        self[word] = "".join(parts) if word.clusters else f"{-1000 * word.width:.1f} "
        return self[word]

    def _encoded(self, cluster: Cluster, right_to_left: bool) -> tuple[str, int]:
        """Return a cluster's codes, and their width."""
        # Viewers turn right-to-left text round character by character, so each gets a glyph.
        texts = cluster.text[::-1].translate(_MIRRORED) if right_to_left else [cluster.text]
        width = max(0, round(1000 * cluster.advance / len(texts)))
        entries = [(text, () if n else cluster.glyphs, width) for n, text in enumerate(texts)]
        codes = [self._codes.setdefault(entry, len(self._codes)) for entry in entries]
        return "".join([f"<{code:04x}>" for code in codes]), width * len(texts)

    def _dictionary(self) -> dict[str, Any]:
        font, file = self._font, self._file
        glyphs = [(_outline(font, glyphs), width / 1000) for _, glyphs, width in self._codes]
        if len(glyphs) > _MOST_GLYPHS:
            raise InputError(f"over {_MOST_GLYPHS:,} glyphs of {font.file.name} are used.")
        data, box = truetype(glyphs)
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in font.fingerprint[:6])
        name = f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', font.postscript_name)[:60]}"
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [side * 1000 // EM for side in box],
            "ItalicAngle": -12 if font.slanted or font.face.italic else 0,
            "Ascent": round(1000 * min(1, font.ascent)),
            "Descent": -round(1000 * min(0.3, font.descent)),
            "CapHeight": round(1000 * font.cap_height),
            "StemV": 80,
            "FontFile2": file.stream(data, {"Length1": len(data)}),
        }
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "CIDToGIDMap": "/Identity",
            "FontDescriptor": file.add(descriptor),
            "W": [0, [width for _, _, width in self._codes]],
        }
        return {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": [file.add(descendant)],
            "ToUnicode": file.stream(self._to_unicode()),
        }

    def _to_unicode(self) -> bytes:
        entries = [
            f"<{code:04x}> <{text[:120].encode('utf-16-be').hex()}>"
            for (text, _, _), code in self._codes.items()
            if text
        ]
        step = _ENTRIES_IN_A_BLOCK
        blocks = [entries[start : start + step] for start in range(0, len(entries), step)]
        ranges = [
            f"{len(block)} beginbfchar\n" + "\n".join(block) + "\nendbfchar" for block in blocks
        ]
        return _TO_UNICODE.format("\n".join(ranges)).encode()


@lru_cache(maxsize=4096)
def _outline(font: Font, glyphs: tuple[Glyph, ...]) -> Outline:
    """Return a cluster as one glyph. Each edition of a kit needs the same ones."""
    verbs, points = "", []
    for number, dx, dy in glyphs:
        if not font.is_picture(number):
            own = font.contours(number)
            verbs += own.verbs
            points += [(x + dx, y + dy) for x, y in own.points] if dx or dy else own.points
    if len(points) > _MOST_POINTS // 2:
        raise InputError(f"{font.file.name} has a letter too intricate to embed.")
    only_pictures = not points and any(font.is_picture(glyph.number) for glyph in glyphs)
    return outline_of(_CORNERS if only_pictures else Contours(verbs, points))
