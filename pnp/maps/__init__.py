"""Sailing maps: the file, the generator, routes, fairness and the chart."""
