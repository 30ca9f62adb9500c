"""A kit's folder to pieces: kit.toml, tables, templates and preflight."""
