"""Flat widgets, each of which draws one value."""
