"""Redraws for less ink, or for a grey printer, by the roles of the colours."""

from typing import Literal

Ink = Literal["colour", "low", "grey"]
