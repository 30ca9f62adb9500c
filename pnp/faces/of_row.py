"""Draws the faces that one row of a component asks for."""

from msgspec import structs

from pnp.errors import InputError
from pnp.faces.renderer import FaceRenderer
from pnp.pieces.component import Component
from pnp.pieces.requests import BookPages, Face, LoopedFaces, PictureFace, TemplateFace
from pnp.templating.expressions import evaluate, turns


def with_keys_filled(component: Component, renderer: FaceRenderer) -> Component:
    """Return the component as this row has it: with the placeholders in its keys filled in."""
    keys = ((key, getattr(component, key)) for key in component.PLACEHOLDER_KEYS)
    filled = {key: renderer.text(value) for key, value in keys if "{{" in str(value)}
    return structs.replace(component, **filled) if filled else component


def draw_faces(component: Component, renderer: FaceRenderer) -> list[Face]:
    """Return the faces of a component whose keys are filled in, in the order that it asks."""
    faces = []
    for request in component.face_requests(renderer.context.kit_assets):
        match request:
            case TemplateFace():
                if _is_wanted(request, renderer):
                    faces.append(renderer.face(request))
            case LoopedFaces(face, loop, count):
                if len(each := list(turns(loop, renderer.scope))) != count:
                    has = f"a {component.kind} has {count} faces"
                    raise InputError(f"{has}, and '{loop}' gives {len(each)}.")
                faces += [renderer.with_values(values).face(face) for values in each]
            case PictureFace(reference):
                picture = renderer.assets.picture(reference)
                renderer.inspect(drawing := picture.within(picture.view))
                faces.append(Face(drawing, picture.view.size))
            case BookPages():
                # Markdown is slow to import, and a deck needs none.
                from pnp.faces.book import draw_book

                faces += draw_book(request, renderer)
    return faces


def _is_wanted(request: TemplateFace, renderer: FaceRenderer) -> bool:
    if request.condition and not evaluate(request.condition, renderer.scope):
        return False
    return not request.optional or bool(renderer.text(request.template))
