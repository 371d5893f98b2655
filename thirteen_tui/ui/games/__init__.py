"""A game's life away from the table: set-up, standings, history, replay and review."""
