"""Drawings to files. Only these modules draw with reportlab, svgwrite or pdfium."""
