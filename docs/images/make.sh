#!/bin/sh
# Draws the pictures of the strategies page, and the README's animation. Run it in this folder.
set -eu
replay=$(mktemp)
trap 'rm -f "$replay"' EXIT
draw() {
    file=$1 round=$2
    shift 2
    rectangles play "$@" --seed 3 --replay "$replay" >/dev/null
    rectangles replay "$replay" --round "$round" --pixels 300 --png "$file.png" >/dev/null
}
draw mondrian 46 mondrian
draw diamond 55 diamond
draw big-square 8 big-square
draw corners 70 corners
draw army 70 army idle random
draw spiral 130 spiral
draw mission 90 mission
draw localized 70 localized
draw chaser 45 mondrian chaser
draw traceback 45 mondrian traceback
draw sower 16 mondrian sower
draw champion 30 champion localized army
draw random 150 random idle
draw tail 45 wary-mondrian chaser
draw grudge 45 grudge-mondrian sly-chaser
draw gather 90 gathering-mondrian chaser:fickle=true
draw hand-off 60 hand-off-mondrian chaser:fickle=true corners
rectangles play mondrian diamond corners --seed 5 --replay "$replay" >/dev/null
rectangles replay "$replay" --pixels 450 --gif match.gif >/dev/null
