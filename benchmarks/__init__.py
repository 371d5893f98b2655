"""Measurements from outside the program. docs/speed.md gives the figures and the method."""

import warnings

warnings.filterwarnings("ignore", module="asyncssh")
