# Drives the window of `troupe play` on a display of its own. Tests source this.
# shellcheck shell=bash

trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
unset WAYLAND_DISPLAY
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=${SDL_AUDIODRIVER:-dummy}

# Tries a command until it succeeds.
await() {
  for _ in $(seq 1200); do
    if "$@"; then return 0; fi
    sleep 0.1
  done
  echo "never came true: $* (the title is '$(title)')" >&2
  cat play.log >&2
  return 1
}

Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>display.txt 2>/dev/null &
await test -s display.txt
DISPLAY=:$(cat display.txt)
export DISPLAY

title() { xdotool search --name Troupe getwindowname 2>/dev/null || true; }
has_title() { [[ $(title) == *"$1"* ]]; }
click() { xdotool mousemove "$1" "$2" click 1; }
drag() { xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1; }

play() {
  troupe play --verbose "$@" 2>play.log &
  player=$!
  await has_title " - Troupe"
  xdotool search --name Troupe windowfocus --sync
}

close() {
  xdotool key ctrl+q
  wait "$player"
}

# Takes WIDTHxHEIGHT+X,Y of the screen.
shoot() { ffmpeg -v error -y -f x11grab -draw_mouse 0 -video_size "${2%+*}" -i "$DISPLAY+${2#*+}" -frames:v 1 -pix_fmt rgb24 "$1"; }

# Whether that part of the screen has exactly the pixels of a picture.
shows() {
  shoot seen.png "$2"
  [ "$(ffmpeg -v error -i seen.png -f md5 -)" = "$(ffmpeg -v error -i "$1" -pix_fmt rgb24 -f md5 -)" ]
}
lacks() { ! shows "$@"; }
