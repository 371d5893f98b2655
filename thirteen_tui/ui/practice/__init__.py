"""Learning the skill: the guided game, the ladder, endgames, the daily and the career."""
