"""The CSS that Textual reads. Its colours are those of thirteen_tui/ui/common/themes.py."""
