"""The physical kinds of piece."""
