"""Pictures, as pure functions from what is shown to rows of cells."""
