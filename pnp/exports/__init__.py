"""A kit in forms other than its PDF."""
