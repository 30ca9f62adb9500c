"""Print-and-play generator."""
