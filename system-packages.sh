#!/bin/sh
# Installs the system packages that are missing: `render` for the clips, `test` for the tests too,
# and `sweep` for what only the slow tests need.
# It names no other package, since one may conflict with a copy that came from elsewhere.
set -eu

purpose=$1
python=${PYTHON:-python3}

has() { command -v "$1" >/dev/null 2>&1; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
has_font() { has fc-list && fc-list | grep -q "$1"; }
python_runs() { "$python" -c "$1" 2>/dev/null; }

manager=
for name in brew dnf apt-get; do
    if has $name; then manager=$name; fi
done

# Takes a package's name for apt, dnf and Homebrew. It is "" where another package brings it.
need() {
    case $manager in dnf) shift ;; brew) shift 2 ;; esac
    missing="$missing${1:+ $1}"
}

find_missing_to_render() {
    # manimpango and pycairo build from source.
    case ${python##*/} in python3.*) stem=${python##*/} ;; *) stem=python3 ;; esac
    has cc || need build-essential gcc ""
    has_library cairo || need libcairo2-dev cairo-devel cairo
    has_library pangocairo || need libpango1.0-dev pango-devel pango
    python_runs 'import os, sysconfig
assert os.path.exists(sysconfig.get_path("include") + "/Python.h")' ||
        need "$stem-dev" "$stem-devel" ""
    python_runs 'import ensurepip' || need "$stem-venv" "" ""
}

find_missing_to_test() {
    # Homebrew has disabled its chromium cask.
    has chromium || has google-chrome || [ -d "/Applications/Google Chrome.app" ] ||
        need chromium chromium google-chrome
    has git || need git git git
    has npm || need npm npm node
    has_font DejaVuSans.ttf || need fonts-dejavu-core dejavu-sans-fonts font-dejavu
    has_font "Lohit Devanagari" || need fonts-lohit-deva lohit-devanagari-fonts font-lohit-devanagari
    has_font "WenQuanYi Micro Hei" ||
        need fonts-wqy-microhei wqy-microhei-fonts font-wenquanyi-micro-hei
}

find_missing_to_sweep() {
    # Ubuntu has no firefox-esr. Its firefox is a snap.
    if has snap; then for_apt=firefox; else for_apt=firefox-esr; fi
    has firefox-esr || has firefox || [ -d /Applications/Firefox.app ] ||
        need $for_apt firefox firefox
    # On Linux, Firefox plays H.264 with the system's FFmpeg.
    python_runs 'import ctypes.util; assert ctypes.util.find_library("avcodec")' ||
        need ffmpeg libavcodec-free ""
}

install_packages() {
    [ $# != 0 ] || return 0
    echo "Installing with $manager: $*"
    case $manager in
    apt-get)
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
        ;;
    dnf) $sudo dnf install -y "$@" ;;
    brew) brew install "$@" ;;
    esac
}

# The detector is the program that tells which libraries, or which fonts, are there.
missing=
if [ "$purpose" = render ]; then
    has pkg-config || need pkg-config pkgconf-pkg-config pkgconf
elif [ "$purpose" = test ]; then
    has fc-list || need fontconfig fontconfig fontconfig
fi
detector=$missing
"find_missing_to_$purpose"
[ -n "$missing" ] || exit 0

if [ -z "$manager" ]; then
    echo "Install your system's equivalents of these, then run make again:$missing" >&2
    exit 1
fi

sudo=
if [ "$manager" != brew ] && [ "$(id -u)" != 0 ]; then
    sudo=sudo
    if has sudo && [ "$purpose" = render ]; then
        echo "If you may not use sudo, press Ctrl-C and run: make NO_ROOT=1"
    fi
    if ! { has sudo && sudo true; }; then
        echo "These are missing, and only root can install them:$missing" >&2
        exit 1
    fi
fi

[ "$manager" != apt-get ] || $sudo apt-get update -qq
if [ -n "$detector" ]; then
    install_packages $detector
    missing=
    "find_missing_to_$purpose"
fi
install_packages $missing
