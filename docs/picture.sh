#!/usr/bin/env bash
# Takes the README's picture in a real xterm. Run it with `make picture`.
# Needs Debian's xvfb, xauth, xterm, xdotool, imagemagick and fonts-dejavu-core.
set -euo pipefail
game=$1 picture=$2

THIRTEEN_DATA=$(mktemp -d)
export THIRTEEN_DATA LC_ALL=C.UTF-8
xterm -geometry 80x24 -fa 'DejaVu Sans Mono' -fs 14 -b 0 -e \
  "$game" play --name Ann --seed 47 --pace slow --colours truecolor &
xterm=$!
trap 'kill $xterm; rm -r "$THIRTEEN_DATA"' EXIT
window=$(xdotool search --sync --onlyvisible --pid $xterm)
xdotool windowfocus --sync "$window"

press() { for key; do xdotool key "$key" && sleep 0.15; done; }
sleep 2
press space space space space space space 6 0 Return o
# Each Space finishes a step: two of stakes, then the cards up to the Queen's call.
press space space space space space space space space space space space space
sleep 0.2
import -window "$window" "$picture"
