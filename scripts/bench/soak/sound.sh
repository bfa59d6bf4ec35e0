# shellcheck shell=bash
# The half of the soak whose sound server comes and goes. The PulseAudio rig cannot restart
# its own at the same address, so this starts one like it.
export PULSE_SERVER=unix:$PWD/pulse PULSE_RUNTIME_PATH=$PWD/run PULSE_STATE_PATH=$PWD/state
export PULSE_COOKIE=$PWD/cookie ALSA_CONFIG_PATH=$PWD/asound.conf
echo 'pcm.default { type pulse }' >asound.conf
port=$((20000 + $$ % 10000))
cat >soak.toml <<END
osc = { enabled = true, listen = "127.0.0.1:$port", send_to = [] }
picture.quality = "lowest"
END

start_show --mic --config soak.toml
for loss in $(seq "$LOSSES"); do
  HOME=$PWD pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm \
    -L "module-native-protocol-unix socket=$PWD/pulse auth-anonymous=1" \
    -L "module-null-sink rate=48000 norewinds=1" >/dev/null 2>&1 &
  server=$!
  await traced '"connected":true,"kind":"speakers"' "$loss"
  await traced '"connected":true,"kind":"microphone"' "$loss"
  until
    oscsend 127.0.0.1 $port /worldtree/hit ii $((loss % 2 * 3 + 1)) $((36 + SENT % 2 * 2)) && SENT=$((SENT + 1))
    sleep .3
    is_time_to_lose "$loss"
  do :; done
  measure
  kill -9 $server
  wait $server 2>/dev/null
  await traced '"connected":false,"kind":"speakers"' "$loss"
  await traced '"connected":false,"kind":"microphone"' "$loss"
done
verdict sound osc
