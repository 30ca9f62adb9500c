"""Small drawings that know nothing of the map, made once and stamped wherever they are needed."""
