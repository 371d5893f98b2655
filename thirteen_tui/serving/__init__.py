"""What the ways in share: limits, bans, fair shares and visits. docs/hosting.md is the manual."""
