"""What the preview shows just now. One thread changes it, and the server's threads wait on it."""

import secrets
from dataclasses import dataclass, field, replace
from threading import Condition

from pnp.preview.gallery import Gallery


@dataclass(frozen=True)
class Scene:
    version: str = ""
    gallery: Gallery = field(default_factory=Gallery)
    """The last that could be drawn."""
    error: str | None = None
    """Why the files as they are now cannot be drawn."""


class Stage:
    def __init__(self) -> None:
        self.scene = Scene()
        self._changed = Condition()

    def show(self, gallery: Gallery) -> None:
        self._set(Scene(gallery=gallery))

    def complain(self, error: str) -> None:
        self._set(replace(self.scene, error=error))

    def after(self, version: str, patience: float) -> Scene | None:
        """The scene once it is not that version, or None if it stays so for `patience` seconds."""
        with self._changed:
            moved_on = self._changed.wait_for(
                lambda: self.scene.version not in ("", version), patience
            )
            return self.scene if moved_on else None

    def _set(self, scene: Scene) -> None:
        with self._changed:
            # Not a count, which a page left open from an earlier run might have reached too.
            self.scene = replace(scene, version=secrets.token_hex(6))
            self._changed.notify_all()
