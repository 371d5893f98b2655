"""The SSH server, and the screens that only its visitors see. docs/hosting.md is the manual."""

import warnings

# asyncssh loads old ciphers that cryptography has deprecated. A host can do nothing about that.
warnings.filterwarnings("ignore", module="asyncssh")
