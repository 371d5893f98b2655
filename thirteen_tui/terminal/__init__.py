"""The fast driver: key parser and frame difference. It knows nothing of the game."""
