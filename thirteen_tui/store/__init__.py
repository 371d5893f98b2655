"""What is kept on disk, in SQLite. docs/saving.md describes it."""
