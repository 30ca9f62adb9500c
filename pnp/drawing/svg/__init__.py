"""Reads SVG into the drawing model."""
