"""The widgets that draw cells, and the few stock widgets that are adapted."""
