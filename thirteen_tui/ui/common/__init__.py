"""What every feature builds on: the app's base, screens, forms, lists, looks and input."""
