"""Wand of Odin."""
