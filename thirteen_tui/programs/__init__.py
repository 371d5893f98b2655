"""Programs as players: they read the game as JSON lines, and answer in the same way."""
