"""Say how to get the libraries that the WebAssembly sandbox needs."""

import platform
import shlex
import sys

WASM_REQUIREMENTS = ("wasmtime==51.0.*", "componentize-py==0.25.*")
"""As in pyproject.toml."""


def wasm_remedy() -> str:
    windows = platform.system() == "Windows"
    if windows and platform.machine() == "ARM64":
        return "componentize-py is not made for Windows on ARM, so grade in WSL 2."
    if sys.maxsize < 2**32:
        return "Its libraries are not made for 32-bit Python, so use a 64-bit one."
    python = f'"{sys.executable}"' if windows and " " in sys.executable else sys.executable
    requirements = " ".join(f'"{each}"' for each in WASM_REQUIREMENTS)
    command = f"{python if windows else shlex.quote(python)} -m pip install {requirements}"
    return f"To get it, run `{command}`."
