"""Shared tables: who sits where, the clock, and the chat. It knows nothing of SSH."""
