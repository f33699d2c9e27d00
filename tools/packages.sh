# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and how to get them.

core_packages=(gcc libc6-dev meson ninja-build pkgconf libinih-dev libjansson-dev libpcre2-dev)
build_packages=("${core_packages[@]}" libdw-dev opencl-c-headers)
opencl_packages=(ocl-icd-opencl-dev pocl-opencl-icd clpeak)
test_packages=(
    "${build_packages[@]}" "${opencl_packages[@]}"
    binutils check cmake cmark-gfm fish g++ git libopenmpi-dev locales mandoc openmpi-bin python3
    python3-jsonschema strace zsh
)
bench_packages=(
    "${build_packages[@]}" "${opencl_packages[@]}"
    binutils coz-profiler g++ libabsl-dev libconfuse-dev libeconf-dev libgflags-dev libglib2.0-dev
    linux-perf patchelf python3 sqlite3
)
clang_packages=(clang libclang-rt-dev llvm)
fuzz_packages=("${core_packages[@]}" "${clang_packages[@]}")
lint_packages=(abigail-tools black clang-format clang-tidy mypy shellcheck)
musl_packages=(musl-tools)
cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "error: there is no sudo; run this as root, then try again: $*" >&2
        return 1
    fi
}

# Installs those of the named packages that are missing. Where there is no apt, the build says
# what it lacks.
install_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    local installed missing
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' |
        sed -n 's/^installed //p')
    mapfile -t missing < <(printf '%s\n' "$@" | sort -u | grep -vxF -- "$installed")
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    local apt=(apt-get -qq -o DPkg::Lock::Timeout=600)
    # One source that is out of reach must not stop an install that the others can serve.
    as_root "${apt[@]}" update </dev/null >&2 || true
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# Runs a command, and shows its output, on standard error, only if it fails.
quietly() {
    local output status=0
    output=$("$@" </dev/null 2>&1) || status=$?
    ((status == 0)) || printf '%s\n' "$output" >&2
    return "$status"
}
