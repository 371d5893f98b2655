"""The table screen, its three widgets, and the playback that moves them."""
