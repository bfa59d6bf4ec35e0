#!/bin/bash
# Remakes the pictures in docs/pictures. Needs the tests' packages and a display (xvfb-run will do).
set -euo pipefail
cd "$(dirname "$0")/.."
WORLDTREE=$(scripts/program.sh)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

bytes() { printf '%b' "$(printf '\\x%02x' "$@")"; }

# groove NAME FIRST_BAR VELOCITY PATTERN: a MIDI file at 96 beats a minute, with a letter for each
# sixteenth of a bar: Kick, Snare, hat, ghost note, or a dot for a rest.
groove() {
  local track=(0 255 81 3 9 137 104) step hit
  for ((step = 0; step < 16 * 24; step++)); do
    case $((step >= 16 * $2))${4:step%16:1} in
    1K) hit=(36 "$3") ;;
    1S) hit=(38 "$3") ;;
    1h) hit=(42 $(($3 * 3 / 4))) ;;
    1g) hit=(38 $(($3 / 2))) ;;
    *) hit=(42 0) ;;
    esac
    track+=($((step > 0 ? 6 : 0)) 153 "${hit[@]}")
  done
  track+=(0 255 47 0)
  {
    printf MThd && bytes 0 0 0 6 0 0 0 1 0 24
    printf MTrk && bytes 0 0 $((${#track[@]} / 256)) $((${#track[@]} % 256)) "${track[@]}"
  } >"$work/$1.mid"
}

film() { "$WORLDTREE" film --out "$work/$1" "${@:2}"; }

groove steady 0 88 K.h.S.h.K.hgS.h.
groove offbeat 8 84 K..g..S..g.K.gS.
groove soft 8 44 K.h.S.hgK.h.S.h.
mkdir -p docs/pictures

band=(--play "1=$work/offbeat.mid" --play "2=$work/steady.mid" --play "4=$work/soft.mid")

film wall "${band[@]}" --from 38 --seconds 1 --fps 1 --size 3840x2160
convert "$work/wall/frame-000000.png" -resize 1920x1080 -quality 92 -sampling-factor 1x1 docs/pictures/wall.jpg

film table --config config/table.toml --play "1=$work/steady.mid" --play "3=$work/offbeat.mid" \
  --play "5=$work/soft.mid" --from 38 --seconds 1 --fps 1 --size 1800x1800
convert "$work/table/frame-000000.png" -resize 1200x1200 -quality 90 -sampling-factor 1x1 docs/pictures/table.jpg

film finale --demo --from 75.5 --seconds 1 --fps 1 --size 3840x2160
convert "$work/finale/frame-000000.png" -resize 1920x1080 -quality 92 -sampling-factor 1x1 docs/pictures/finale.jpg

for season in spring summer autumn winter; do
  echo "picture.season = '$season'" >"$work/$season.toml"
  film "year-$season" --config "$work/$season.toml" --play "2=$work/steady.mid" --from 42 --seconds 1 --fps 1 --size 1920x1080
  film "figure-$season" --config "$work/$season.toml" --demo --from 73.8 --seconds 1 --fps 1 --size 1920x1080
done
montage "$work"/{year,figure}-{spring,summer,autumn,winter}/*.png -tile 4x -geometry 636x358+2+2 -background black -quality 88 \
  docs/pictures/seasons.jpg

film guide --demo --from 13.75 --seconds 1 --fps 1 --size 3840x2160
convert "$work/guide/frame-000000.png" -crop 1600x1100+720+1000 -resize 50% -quality 90 -sampling-factor 1x1 docs/pictures/guide.jpg

film hatch --demo --from 30 --seconds 1 --fps 1 --size 3840x2160
convert "$work/hatch/frame-000000.png" -crop 1600x1100+720+1000 -resize 50% -quality 90 -sampling-factor 1x1 docs/pictures/hatch.jpg

# The moments are those of the trace's `visit` events.
film line --from 153 --seconds 6 --fps 1 --size 2560x1440
film bench --from 157 --seconds 3 --fps 2 --size 2560x1440
montage "$work"/line/*.png -crop 930x255+200+930 +repage -tile 2x -geometry 620x170+2+2 "$work/line.png"
montage "$work"/bench/*.png -crop 280x210+1530+960 +repage -tile 6x -geometry 204x153+2+2 "$work/bench.png"
convert "$work/line.png" "$work/bench.png" -append -quality 90 docs/pictures/line-and-bench.jpg

# Three shots: the first strokes, one drummer's flock, and three players together.
for shot in 01 14 37; do
  film "play-$shot" "${band[@]}" --from "$shot" --seconds 2 --fps 12.5 --size 768x432
done
# An ordered dither stays put from frame to frame, so what does not move costs nothing.
mogrify -ordered-dither o4x4,36 "$work"/play-*/*.png
convert "$work"/play-*/frame-0000?0.png -append +dither -colors 255 -unique-colors "$work/palette.png"
convert -delay 8 "$work"/play-*/*.png +dither -remap "$work/palette.png" -fuzz 4% \
  -layers OptimizeTransparency docs/pictures/play.gif

# From above the crown, a caption in each of six scripts.
cat >"$work/words.toml" <<'END'
picture.caption = [
  "اضرب الطبل، وستطير الطيور إليك من الشجرة الكبيرة. العب مع صديق لتزهر الشجرة أسرع!",
  "הכו בתוף, והציפורים יעופו אליכם מן העץ הגדול. נגנו עם חבר, והעץ יפרח מהר יותר!",
  "ตีกลองแล้วนกจะบินออกมาจากต้นไม้ใหญ่เพื่อมาหาคุณ เล่นกับเพื่อนแล้วต้นไม้จะออกดอกเร็วขึ้น",
  "ढोल बजाइए, और पक्षी वृक्ष से उड़कर आपके पास आएँगे। मित्र के साथ बजाइए, वृक्ष जल्दी खिलेगा!",
  "敲一敲鼓，鸟儿就会从大树里飞到你身边。和朋友一起敲，大树会更快地开花！",
  "太鼓をたたくと、大きな木から鳥が飛んできます。友だちとたたけば、もっと早く花が咲きます。",
]
END
film words --config "$work/words.toml" --from 3.5 --seconds 42 --fps 0.14 --size 1920x1080
montage "$work"/words/*.png -crop 1200x170+360+0 +repage -tile 2x -geometry 600x85+2+2 -quality 92 docs/pictures/captions.jpg

# shellcheck disable=SC2016 # The inner shell expands it.
XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work SIZE=1920x1080 scripts/rigs/with-x.sh scripts/rigs/with-pulse.sh bash -c '
  (cd "$XDG_DATA_HOME" && touch config.toml && exec "$0" --config config.toml --setup --quit-after 14) & sleep 6
  xdotool mousemove 150 182 sleep 1 click 1 sleep 1 mousemove 1500 300 sleep 1
  import -window root -resize 1280x720 -quality 90 docs/pictures/set-up.jpg; wait' "$WORLDTREE"

PYTHONPATH=scripts/rigs /usr/bin/python3 -B - "$(scripts/browser.sh "$work/site")" "$work/browser.png" <<'END'
import sys, time
from pathlib import Path
from chromium import Chromium

with Chromium(sys.argv[1]) as browser:
    browser.resize(1280, 720)
    browser.open("demo")
    time.sleep(24)
    browser.screenshot(Path(sys.argv[2]))
END
convert "$work/browser.png" -quality 90 docs/pictures/browser.jpg
