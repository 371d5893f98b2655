"""The record: a game as JSON Lines. docs/record.md states the format."""
