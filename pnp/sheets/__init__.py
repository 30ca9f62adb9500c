"""Pieces to pages: paper, packing, backs, marks and posters."""
