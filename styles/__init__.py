"""Textual CSS: a layout for each screen, and the colours of each look."""
