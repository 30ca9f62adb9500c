"""The Python behind a kit's game key."""
