"""The wire to a terminal, the same for a local window and for SSH."""
