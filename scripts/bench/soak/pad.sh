# shellcheck shell=sh
# The half of the soak that runs in the virtual machine, whose processor is too slow for a crowd.
cd /tmp || exit
# A first finale takes up a megabyte, which would pass for a leak. `busy-day` has finales.
printf 'finale.enabled = false\ncrowd.people = 0\nflock.birds = 5\nmusic.source = "none"\n' >soak.toml
start_show --no-window --config soak.toml
for loss in $(seq "$LOSSES"); do
  plug
  sleep 2
  until
    hit '99 26 64 99 2A 30' && SENT=$((SENT + 2))
    sleep 1
    is_time_to_lose "$loss"
  do :; done
  measure
  unplug
done
verdict pad midi
