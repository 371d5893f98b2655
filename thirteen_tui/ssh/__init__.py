"""The way in by SSH: keys, logins and channels. docs/hosting.md is the manual."""

import warnings

# asyncssh loads old ciphers that cryptography has deprecated. A host can do nothing about that.
warnings.filterwarnings("ignore", module="asyncssh")
