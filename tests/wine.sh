#!/bin/sh
# Runs the demo and the portable tests with Windows' Python under Wine. `make wine` calls this.
# With arguments, it gives them to that Python instead: tests/wine.sh -m pytest -k excel
set -eu
cd "$(dirname "$0")/.."
home=$PWD/.venv-wine

for program in wine micromamba; do
    command -v $program >/dev/null || { echo "Install $program first." >&2; exit 2; }
done
export WINEPREFIX="$home/prefix" WINEDEBUG=-all
# NumPy needs the C library that comes with Python. Wine should not offer to fetch Mono and Gecko.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
unset PYTHONPATH

if ! cmp -s pyproject.toml "$home/installed"; then
    if [ ! -d "$home/python" ]; then
        micromamba create -qy -p "$home/python" --platform win-64 -c conda-forge python=3.12
    fi
    rm -f "$home/python/DLLs/_wmi.pyd" # It fails under Wine 8, and `platform` does without it.
    packages=$home/python/Lib/site-packages
    # pip reads markers as Linux, so it leaves out wasmtime, which Wine 8 cannot load, and must be
    # told of tzdata and colorama.
    "${PYTHON:-python3}" -m pip install -q --upgrade --no-compile --target "$packages" \
        --platform win_amd64 --python-version 3.12 --only-binary :all: \
        . colorama hypothesis pytest tzdata
    rm -r "$packages/grader" # The tests run the clone's own code.
    printf '%s\n' '..\..\..\..' >"$packages/grader.pth"
    echo 'import _winapi; del _winapi.CopyFile2' >"$packages/wine.pth" # Wine 8 lacks that call.
    wine winecfg -v win10
    cp pyproject.toml "$home/installed"
fi

# Python does not start under Wine unless its three streams are pipes.
windows_python() {
    { true | wine "$home/python/python.exe" "$@" 2>&1 && code=0 || code=$?
      echo $code >"$home/code-$$"; } | cat
    code=$(cat "$home/code-$$")
    rm "$home/code-$$"
    return "$code"
}

if [ $# -gt 0 ]; then
    windows_python "$@"
else
    # Wine starts processes slowly, so the search for fixes is left to one of the tests.
    windows_python -m grader grade examples/class --unconfined --fresh --no-fixes \
        --out .venv-wine/results
    cut -d, -f1-4 "$home/results/scores.csv" >"$home/scores"
    cut -d, -f1-4 tests/golden/demo/scores.csv | diff - "$home/scores"
    windows_python -m pytest -q -m portable
fi
