"""The rules as a pure state machine: `rules.apply(game, event)` gives the next game.

Chance is an event like any other, so a game is its record and never holds a hidden card.
"""
