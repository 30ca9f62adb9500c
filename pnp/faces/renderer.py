"""Draws a kit's faces from its templates, and gathers what preflight finds in them."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.bleed import BleedExtender
from pnp.drawing.finished import SAME_SHAPE, Finish, finished_face
from pnp.drawing.geometry import Box
from pnp.drawing.immutable import immutable
from pnp.drawing.model import Art, Flaw, Group, Node
from pnp.drawing.stock_icons import StockIcons
from pnp.drawing.typography import TextSettings
from pnp.faces.input_digests import Inputs
from pnp.faces.preflight import Inspector, Problem, safe_zone
from pnp.kits.model import Kit
from pnp.pieces.component import KitAssets
from pnp.pieces.model import Contour
from pnp.pieces.requests import Face, TemplateFace
from pnp.tables.model import Row, key_of
from pnp.templating.expressions import Scope, fill
from pnp.templating.template import Template, TemplateCache
from pnp.units import Size


class RenderContext:
    """What all the faces of one build share."""

    def __init__(
        self,
        kit: Kit,
        computed: Mapping[str, Art],
        page_size: Size,
        stock: StockIcons | None = None,
        map_digest: str = "",
    ) -> None:
        self.assets = AssetLoader(
            kit.folders,
            kit.icons,
            computed,
            embedded=kit.pictures,
            anywhere=kit.pictures_anywhere,
            stock=stock.drawing if stock else lambda _: None,
            text=TextSettings(kit.font, kit.heading_font, kit.language or "", kit.markup),
        )
        self.inputs = Inputs(kit, self.assets, map_digest)
        self.page_size = page_size
        """Of a page that is read and not cut out."""
        self.kit_assets, self.language = KitAssets(self.assets, kit.words), kit.language
        self.finishes = {c.name: Finish(c.picture_bleed, c.picture_corners) for c in kit.components}
        self.has_finished_pictures = False
        self.inspector = Inspector()
        self.extender = BleedExtender()
        self.problems: dict[Problem, None] = {}
        self.causes: set[str] = set()
        """Those that have been reported, of the flaws that one remedy cures everywhere."""
        self.templates: dict[str, Template] = {}
        self.caches: dict[str, TemplateCache] = defaultdict(TemplateCache)
        """For each folder of templates, since a picture may be found beside its template."""
        self.used: dict[str, set[Template]] = defaultdict(set)
        """The templates of each component."""
        self.books_read: set[str] = set()
        """The names that rule books mention."""
        self.faces: dict[tuple[Node, Size, Contour, float, Finish], tuple[Group, list[Flaw]]] = {}

    def names_read(self) -> set[str]:
        """Return the dotted names that the templates and books drawn so far mention."""
        return self.books_read.union(*(template.names for template in self.templates.values()))


@immutable
class FaceRenderer:
    """Draws the faces of one row of one component."""

    context: RenderContext
    component: str
    scope: dict[str, Any]

    @property
    def assets(self) -> AssetLoader:
        return self.context.assets

    def with_values(self, values: Mapping[str, Any]) -> "FaceRenderer":
        return FaceRenderer(self.context, self.component, {**self.scope, **values})

    def text(self, source: str) -> str:
        """Return a key's value with its placeholders filled in."""
        return fill(source, self.scope)

    def face(self, request: TemplateFace) -> Face:
        """Draw a template at a size, and pass what is wrong with it on to preflight."""
        size, contour, safe = request.size, request.contour, request.safe
        shape = {"width": size.width, "height": size.height}
        scope = {**shape, **self.scope, **request.values}
        scope["piece"] = {**shape, "shape": contour}
        name = self.text(request.template)
        art, filled_with = self._draw(name, scope)
        finish = self.context.finishes.get(self.component, Finish())
        key = (art.node, size, contour, safe, finish)
        if key not in self.context.faces:
            trim = Box.of(size)
            finished = finished_face(art, size, finish, self.context.extender)
            self.context.has_finished_pictures |= finished is not None
            face = finished or self.context.extender.group(art.within(trim), trim)
            flaws = self.context.inspector.flaws(face, safe_zone(contour, size, safe))
            misfit = abs(art.view.width / art.view.height * size.height / size.width - 1)
            if misfit > SAME_SHAPE and not finished:
                flaws.append(Flaw(f"{name} is not the shape of the piece, {size}.", fatal=False))
            self.context.faces[key] = face, flaws
        face, flaws = self.context.faces[key]
        self._report(flaws)
        return Face(face, size, contour, safe, name, filled_with)

    def figure(self, template: str) -> Art:
        """Draw a template in its own proportions."""
        return self._draw(template, self.scope)[0]

    def inspect(self, drawing: Group, place: Callable[[], str] | None = None) -> None:
        """Pass a drawing's flaws on to preflight. `place` names the file and line to blame."""
        self._report(self.context.inspector.flaws(drawing, None), place)

    def _draw(self, name: str, scope: Scope) -> tuple[Art, Scope]:
        """Return the drawing, and the scope with the layout that the template asked for."""
        if not name.lower().endswith(".svg"):
            art = self.assets.picture(name)
            self.context.inputs.add_picture(name)
            return art, scope
        if name not in self.context.templates:
            cache = self.context.caches[posixpath.dirname(name.replace("\\", "/"))]
            self.context.templates[name] = Template(name, self.assets, cache)
        template = self.context.templates[name]
        self.context.used[self.component].add(template)
        if template.reads("piece.layout"):
            from pnp.faces.card_layout import with_layout

            scope = with_layout(scope, self.assets)
        if template.reads("piece.contents"):
            from pnp.faces.card_contents import with_contents

            scope = with_contents(scope, self.assets)
        filled = template.fill_in(scope)
        art = template.draw(filled, scope)
        self.context.inputs.add_face(template, filled, scope)
        return art, scope

    def _report(self, flaws: list[Flaw], place: Callable[[], str] | None = None) -> None:
        for flaw in flaws:
            if flaw.once in self.context.causes:
                continue
            if flaw.once:
                self.context.causes.add(flaw.once)
            where = place() if place else self._blame(flaw.source)
            self.context.problems[Problem(where, flaw.message, flaw.fatal)] = None

    def _blame(self, source: str) -> str:
        """Return the cell behind a placeholder such as `item.name`, or else the component."""
        owner, _, column = source.rpartition(".")
        if owner and owner not in self.scope:  # a template's own loop, which runs over this row
            owner, column = "known", "others"
        row = self.scope.get(owner or "row")
        if not isinstance(row, Row) or key_of(column) not in row:
            return f"component '{self.component}'"
        title = self.scope["known"]["title"] if not owner or owner == "known" else ""
        return row.place_of(key_of(column)) + (f" ({title[:40]})" if title else "")
