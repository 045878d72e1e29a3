#!/bin/sh
# Runs the demo and the portable tests with Windows' Python under Wine, in the WebAssembly sandbox.
# `make wine` calls this. Arguments go to that Python instead: tests/wine.sh -m pytest -k ctrl_c
set -eu
cd "$(dirname "$0")/.."
home=$PWD/.venv-wine
version=3.11 # It learns the processor from the environment alone, so it is the easiest to break.
compiler=x86_64-w64-mingw32-gcc

for program in wine micromamba $compiler; do
    command -v $program >/dev/null || { echo "Install $program first." >&2; exit 2; }
done
export WINEPREFIX="$home/prefix" WINEDEBUG=-all
# NumPy needs the C library that comes with Python. Wine should not offer to fetch Mono and Gecko.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
unset PYTHONPATH PYTHONDONTWRITEBYTECODE GRADER_WASM_CACHE TMPDIR

install_python() {
    rm -rf "$home/python"
    micromamba create -qy -p "$home/python" --platform win-64 -c conda-forge python=$version
    packages=$home/python/Lib/site-packages
    # pip reads markers as Linux, so it must be told of what only Windows needs.
    "${PYTHON:-python3}" -m pip install -qq --upgrade --no-compile --target "$packages" \
        --platform win_amd64 --python-version $version --only-binary :all: \
        '.[wasm]' colorama hypothesis pytest tzdata
    rm -r "$packages/grader" # The tests run the clone's own code.
    printf '%s\n' '..\..\..\..' >"$packages/grader.pth"
}

# Rust's library, and so wasmtime, takes random numbers from a DLL that Wine 8 lacks.
install_windows() {
    wine winecfg -v win10
    $compiler -shared -x c - -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C
}

recipe=$(cat pyproject.toml tests/wine.sh | cksum)
if [ "$recipe" != "$(cat "$home/installed" 2>/dev/null)" ]; then
    install_python
    install_windows
    echo "$recipe" >"$home/installed"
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
    windows_python -m pytest -q -m portable --durations 5
fi
