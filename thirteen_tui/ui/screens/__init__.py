"""The screens. Each tells its app what the player wants by posting a message."""
