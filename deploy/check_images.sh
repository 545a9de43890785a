#!/usr/bin/env bash
# Runs both images as Kubernetes would at its strictest: as their own user, with a read-only root,
# no capabilities and no network. Usage: [ENGINE=podman] deploy/check_images.sh FULL SIDECAR
set -euo pipefail
full=${1:?name the full image}
sidecar=${2:?name the sidecar image}
read -ra engine <<<"${ENGINE:-docker}"

for target in full sidecar; do
  image=${!target}
  "${engine[@]}" run --rm --interactive --pull never --read-only --network none --cap-drop ALL \
    --security-opt no-new-privileges --tmpfs /tmp:mode=1777 --tmpfs /var/lib/evalgap:mode=1777 \
    --entrypoint python "$image" - "$target" <"$(dirname "$0")/inside_image.py"
  bytes=$("${engine[@]}" image inspect --format '{{.Size}}' "$image")
  echo "$image passes, and is $((bytes / 1000000)) MB"
done
