# shellcheck shell=bash
# What tools/dev and .ci/run share: the checkout's root, the packages, and configuring a build.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

# configure FOLDER [OPTION...]: runs Meson only if the folder is new or lacks one of the options.
configure() {
    local folder=$1 option
    shift
    if [[ ! -e $folder/build.ninja ]]; then
        echo "Building in $folder" >&2
        quietly meson setup "$@" "$folder" "$root"
        return
    fi
    for option in "${@#-D}"; do
        if ! grep -qxF -- "${option/=/ = }" "$folder/meson-private/cmd_line.txt"; then
            quietly meson setup --reconfigure "$@" "$folder" "$root"
            return
        fi
    done
}
