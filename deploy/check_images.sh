#!/usr/bin/env bash
# Runs two images that buildah has built: as their own user, with a read-only root, no
# capabilities and no network. It needs root and iproute2.
# Usage: deploy/check_images.sh FULL SIDECAR
set -euo pipefail
full=${1:?name the full image}
sidecar=${2:?name the sidecar image}
buildah=${BUILDAH:-buildah}
scratch=$(mktemp -d)
containers=()
trap '"$buildah" rm "${containers[@]}" >/dev/null; rm -rf "$scratch"' EXIT

for target in full sidecar; do
  containers+=("$("$buildah" from --pull-never "${!target}")")
  root=$("$buildah" mount "${containers[-1]}")
  install -d -m 1777 "$scratch/$target"/{tmp,data}
  run=(
    "$buildah" run --isolation chroot --cap-drop ALL
    --volume "$scratch/$target/tmp:/tmp" --volume "$scratch/$target/data:/var/lib/evalgap"
  )
  # buildah has no --read-only, so each of the root's folders is mounted over itself.
  for folder in $(find "$root" -mindepth 1 -maxdepth 1 -type d -printf '%f\n'); do
    [[ $folder =~ ^(dev|proc|run|sys|tmp)$ ]] || run+=(--volume "$root/$folder:/$folder:ro")
  done
  unshare --net sh -ec 'ip link set lo up; exec "$@"' - \
    "${run[@]}" "${containers[-1]}" python - "$target" <"$(dirname "$0")/inside_image.py"
  echo "${!target} passes, and is $("$buildah" images --format '{{.Size}}' "${!target}")"
done
