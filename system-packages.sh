#!/bin/sh
# Installs the system packages that are missing: `render` for the clips, `test` for the tests too.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

if [ "$1" = render ]; then
    # manimpango and pycairo build from source.
    python=${PYTHON:-python3}
    if has cc && has pkg-config && pkg-config --exists pangocairo cairo &&
        "$python" -c 'import ensurepip, os, sysconfig
assert os.path.exists(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null; then
        exit 0
    fi
    apt="build-essential pkg-config libcairo2-dev libpango1.0-dev python3-dev python3-venv"
    dnf="gcc pkgconf-pkg-config cairo-devel pango-devel python3-devel"
    brew="pkgconf cairo pango"
else
    if { has chromium || has google-chrome || [ -d "/Applications/Google Chrome.app" ]; } &&
        has git && has npm && has fc-list && fc-list | grep -q "DejaVuSans.ttf" &&
        fc-list | grep -q "Lohit Devanagari" && fc-list | grep -q "WenQuanYi Micro Hei"; then
        exit 0
    fi
    apt="chromium git npm fontconfig fonts-dejavu-core fonts-lohit-deva fonts-wqy-microhei"
    dnf="chromium git npm fontconfig dejavu-sans-fonts lohit-devanagari-fonts wqy-microhei-fonts"
    # Homebrew has disabled its chromium cask.
    brew="git node fontconfig font-dejavu font-lohit-devanagari font-wenquanyi-micro-hei"
    [ -d "/Applications/Google Chrome.app" ] || brew="google-chrome $brew"
fi

purpose=$1
sudo=
need_root() {
    [ "$(id -u)" != 0 ] || return 0
    if has sudo; then
        sudo=sudo
        [ "$purpose" != render ] || echo "If you may not use sudo, press Ctrl-C and run: make NO_ROOT=1"
        sudo true && return
    fi
    echo "These are missing, and only root can install them: $1" >&2
    exit 1
}

if has apt-get; then
    need_root "$apt"
    echo "Installing with apt: $apt"
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt
elif has dnf; then
    need_root "$dnf"
    echo "Installing with dnf: $dnf"
    $sudo dnf install -y $dnf
elif has brew; then
    echo "Installing with brew: $brew"
    brew install $brew
else
    echo "Install your system's equivalents of these, then run make again: $apt" >&2
    exit 1
fi
