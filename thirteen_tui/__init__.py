"""Thirteen, the banking card game. Its commands are public; these modules are not."""
