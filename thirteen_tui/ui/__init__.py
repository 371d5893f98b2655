"""The Textual app. docs/architecture.md explains how it draws."""
