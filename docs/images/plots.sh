#!/bin/sh
# Runs the study's experiments that have a chart. Run it in this folder.
set -eu
chart() {
    name=$1
    shift
    rectangles measure "../../scenarios/study/$name.ron" --svg "$name.svg" "$@"
}
chart crowds --plot wins
chart vision --plot wins
chart late-game
chart diamond --plot lead --by-opponent --until 300
chart sizes --plot score
