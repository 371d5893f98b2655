"""Shared tables: finding one, waiting, people, chat and the leaderboard."""
