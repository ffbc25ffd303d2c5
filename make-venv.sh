#!/bin/sh
# Makes .venv: on the system's Python and libraries if it can, and otherwise on conda-forge's.
set -eu

python=${PYTHON:-python3}

system_will_do() {
    if ! "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'; then
        echo "costbowl needs Python 3.11 to 3.14, which $python is not." \
            "If you have one, name it: make PYTHON=python3.14" >&2
        return 1
    fi
    sh system-packages.sh render
}

find_conda() {
    # Their shell set-up defines functions, which a script cannot see, and these two variables.
    for name in "${MAMBA_EXE:-micromamba}" mamba "${CONDA_EXE:-conda}"; do
        command -v "$name" && return
    done
    echo "To set up with no root and a Python of costbowl's own, install micromamba or Miniforge" \
        "in your home folder and run make again. docs/install.md has the steps." >&2
    return 1
}

base_of() { "$1" -c 'import sys; print(sys.base_prefix, sys.version_info[:2])' 2>/dev/null; }

options=
if [ -n "${NO_ROOT:-}" ] || [ -f .conda/conda-packages.txt ] || ! system_will_do; then
    if ! cmp -s conda-packages.txt .conda/conda-packages.txt; then
        conda=$(find_conda)
        echo "Installing Python, Cairo and Pango from conda-forge into .conda, which needs no root."
        rm -rf .conda
        "$conda" create --quiet --yes --prefix "$PWD/.conda" \
            --override-channels --channel conda-forge --file conda-packages.txt
        cp conda-packages.txt .conda/
    fi
    python=.conda/bin/python
    options=--system-site-packages
fi

# Over a .venv of another Python, venv would keep the old interpreter.
[ "$(base_of .venv/bin/python)" = "$(base_of "$python")" ] || options="$options --clear"
"$python" -m venv $options .venv
