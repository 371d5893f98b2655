"""The SSH server, and the screens that only its visitors see. docs/hosting.md is the manual."""
