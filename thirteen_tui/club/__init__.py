"""A server's shared tables. Fronts see only `session` and `views`."""
