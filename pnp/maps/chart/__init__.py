"""The chart: a map drawn as a playing board, in layers and in the colours of a theme."""
