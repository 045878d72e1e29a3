#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image in which each submission is graded.
set -euo pipefail

source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$source_folder")
environment=$root/environment
version=$(cat "$source_folder/python-version")

# Ubuntu 22.04's own python3.11 is a release candidate, which will not do.
is_suitable='import sys; v = sys.version_info; sys.exit(v < (3, 11) or v.releaselevel != "final")'

use_installed() {
    "$1" -c "$is_suitable" 2>/dev/null && "$1" -m venv --clear "$environment" >/dev/null
}

use_fetched() {
    local tools
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip || return 1
    fi
    tools=$(mktemp -d)
    python3 -m pip install --quiet --target "$tools" 'py-rattler==0.30.*' &&
        PYTHONPATH=$tools python3 "$source_folder/fetch_python.py" "$version" "$root/python" &&
        rm -r "$tools" &&
        use_installed "$root/python/bin/python3"
}

use_any() {
    local name
    for name in python3 python3.{14..11}; do
        if use_installed "$name"; then
            echo "Python $version could not be fetched, so $name is used." >&2
            return 0
        fi
    done
    return 1
}

# The version that the teacher packed with comes first, as code may run differently on another.
if ! { use_installed "python$version" || use_fetched || use_any; }; then
    echo "Python $version could not be installed. Build the autograder again in a while." >&2
    exit 1
fi

"$environment/bin/python3" -m pip install --no-cache-dir \
    --requirement "$source_folder/requirements.txt" --constraint "$source_folder/constraints.txt"

PYTHONPATH=$source_folder "$environment/bin/python3" -P \
    -m grader.pack.gradescope.container prepare "$root"
