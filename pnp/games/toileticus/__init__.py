"""Hail Toileticus."""
