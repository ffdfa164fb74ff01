#!/bin/bash
# Furnishes fresh network, mount and process namespaces like a small machine, then runs a command there.
# Usage: machine.sh <product folder> <Node prefix> <command...>
set -eu
mount -t tmpfs -o mode=755 tmpfs /run
mkdir /run/product /run/node /run/etc
mount --bind "$1" /run/product
mount --bind "$2" /run/node
# A Node built for a prefix in this folder would stop at not being allowed to look there.
mount -t tmpfs -o mode=755 tmpfs /root
shift 2
for folder in /tmp /var/tmp /dev/shm; do mount -t tmpfs tmpfs "$folder"; done

# The data folder lies below /usr, which commands see.
mount -t tmpfs -o mode=755 tmpfs /usr/local/share
cp /etc/passwd /etc/group /run/etc
sh /run/product/docker/accounts /run/etc
printf '%s\n' "127.0.0.1 localhost rebound.example" "203.0.113.10 seen.example unseen.example" \
  "10.9.0.10 lan.example registry.example" >/run/etc/hosts
echo "nameserver 127.0.0.1" >/run/etc/resolv.conf
for file in passwd group hosts resolv.conf; do mount --bind "/run/etc/$file" "/etc/$file"; done
install -d -o regreen -g regreen /usr/local/share/regreen
echo canary >/usr/local/share/regreen/records
chown regreen:regreen /usr/local/share/regreen/records
install -m 600 /dev/null /usr/local/share/root-only
echo canary >/usr/local/share/root-only

# This network has only a loopback, on which the test's own servers play the internet and the LAN.
ip link set lo up
ip route add local 203.0.113.0/24 dev lo
ip route add local 10.9.0.0/24 dev lo

# No process here may raise this, so a test can make the sandbox's own set-up fail.
ulimit -f 1000000000

cd /
# This shell stays as the first process, and reaps orphans. The command gets an inherited descriptor.
"$@" 9</usr/local/share/root-only 20</usr/local/share/root-only
exit
