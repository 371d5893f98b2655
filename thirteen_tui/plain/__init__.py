"""The game line by line, for screen readers, braille displays and dumb terminals."""
