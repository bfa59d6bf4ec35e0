#!/bin/bash
# with-pipewire.sh CMD...: private PipeWire + WirePlumber, unpacked and not installed. No hardware or D-Bus, and the server has no real time.
# Default sink "spk"; default source is the monitor of "mic". ALSA's `default` goes through pipewire-alsa,
# and PulseAudio's clients through pipewire-pulse, as on a desktop.
# Feed the microphone: pw-play --target mic x.wav.  Record: pw-record --target spk -P stream.capture.sink=true x.wav.
# SPK_CHANNELS="FL FR RL RR" gives "spk" others. "restart-pipewire [SECONDS]" kills the server, and starts it again.
C=${PW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/worldtree-pipewire}; L=$C/usr/lib/x86_64-linux-gnu
if [ ! -e "$C/ready" ]; then
  mkdir -p "$C/debs"
  [ "$(id -u)" != 0 ] || apt-get update -qq
  (cd "$C/debs" && apt-get -qq download pipewire-bin pipewire-pulse pipewire-alsa wireplumber libpipewire-0.3-{0,modules} libspa-0.2-modules libwireplumber-0.4-0 liblua5.3-0 2>/dev/null) || exit 99
  for p in "$C"/debs/*.deb; do dpkg-deb -x "$p" "$C"; done; touch "$C/ready"
fi
d=$(mktemp -d)
trap 'xargs -r kill -9 < "$d/pids"; rm -rf "$d"' EXIT
export PATH=$C/usr/bin:$PATH LD_LIBRARY_PATH=$L${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} SPA_PLUGIN_DIR=$L/spa-0.2 PIPEWIRE_MODULE_DIR=$L/pipewire-0.3 \
  PIPEWIRE_RUNTIME_DIR=$d PIPEWIRE_CONFIG_DIR=$d/pw WIREPLUMBER_CONFIG_DIR=$d/wp WIREPLUMBER_DATA_DIR=$d/wp WIREPLUMBER_MODULE_DIR=$L/wireplumber-0.4 \
  ALSA_CONFIG_PATH=$d/asound.conf PULSE_RUNTIME_PATH=$d/pulse PULSE_SERVER=unix:$d/pulse/native
cp -r "$C/usr/share/pipewire" "$d/pw"; cp -r "$C/usr/share/wireplumber" "$d/wp"
sed -i 's/^context.properties = {/&\n support.dbus = false/; s/libpipewire-module-\(rt\|portal\|x11-bell\)$/&-off/' "$d"/pw/*.conf "$d/wp/wireplumber.conf"
# From PipeWire 1.4 every client loads module-rt.
mkdir "$d/pw/client.conf.d"
echo 'context.modules = [{ name = libpipewire-module-rt args = { nice.level = 0 } flags = [ifexists nofail] }]' > "$d/pw/client.conf.d/rt.conf"
sed -i '/bluetooth.lua/d' "$d/wp/wireplumber.conf"
printf 'load_module("metadata")\nload_module("default-nodes")\nload_script("fallback-sink.lua")\nload_script("restore-stream.lua", { properties = {}, rules = {} })\nload_script("suspend-node.lua")\n' > "$d/wp/main.lua.d/90-enable-all.lua"
mkdir "$d/pw/pipewire.conf.d"
sink() { echo "{ factory=adapter args={ factory.name=support.null-audio-sink node.name=$1 media.class=Audio/Sink audio.position=[$2] monitor.channel-volumes=true } }"; }
echo "context.objects = [ $(sink spk "${SPK_CHANNELS:-FL FR}") $(sink mic "FL FR") ]" > "$d/pw/pipewire.conf.d/null.conf"
printf 'pcm_type.pipewire { lib "%s" }\npcm.default { type pipewire }\n' "$L/alsa-lib/libasound_module_pcm_pipewire.so" > "$d/asound.conf"
cat > "$d/restart-pipewire" <<'END'
#!/bin/bash
d=$PIPEWIRE_RUNTIME_DIR
xargs -r kill -9 < "$d/pids"
# On a busy computer the old servers may hold their sockets a while, and new ones would then give up.
for _ in $(seq 200); do xargs -r ps -Lo stat= -p < "$d/pids" | grep -qv Z || break; sleep .05; done
: > "$d/pids"; sleep "${1:-0}"; rm -f "$d/pipewire-0"
private() { HOME=$d XDG_STATE_HOME=$d XDG_CONFIG_HOME=$d "$@" >>"$d/log" 2>&1 & echo $! >> "$d/pids"; }
private pipewire
for _ in $(seq 200); do [ -S "$d/pipewire-0" ] && break; sleep .05; done
private wireplumber
private pipewire -c pipewire-pulse.conf
for _ in $(seq 200); do pw-metadata 2>/dev/null | grep -q default.audio.sink && break; sleep .05; done
pw-metadata 0 default.configured.audio.sink '{"name":"spk"}' Spa:String:JSON >/dev/null
pw-metadata 0 default.configured.audio.source '{"name":"mic"}' Spa:String:JSON >/dev/null
pw-metadata | grep -q "default.audio.sink" || { cat "$d/log" >&2; exit 99; }
END
chmod +x "$d/restart-pipewire"; touch "$d/pids"; PATH=$d:$PATH
restart-pipewire || exit 99
# A desktop that has only ever run PipeWire may have no PulseAudio cookie.
HOME=$d "$@"
