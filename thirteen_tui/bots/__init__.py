"""The bots: their characters, and how each decides."""
