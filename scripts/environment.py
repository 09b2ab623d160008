"""Makes a virtual environment for play.cmd and test.cmd, as environment.sh does on POSIX.

Usage: environment.py FOLDER [EXTRAS]
"""

import msvcrt
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).absolute().parents[1]


def recipe() -> bytes:
    """Everything that an installation depends on."""
    files = ((ROOT / name).read_bytes() for name in ("setup.cfg", "pyproject.toml"))
    return b"\n".join([bytes(ROOT), *files])


def is_ready(venv: Path) -> bool:
    with suppress(OSError):
        return (venv / "Scripts/python.exe").exists() and (venv / "recipe").read_bytes() == recipe()
    return False


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """A second caller waits for the first. Windows frees the lock if its holder dies."""
    with path.open("ab") as file:
        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                break
            except PermissionError:
                time.sleep(0.5)
        yield


def install(venv: Path, extras: str) -> None:
    print(f"Setting up {venv.name}. This needs the network, and happens once.", flush=True)
    if subprocess.run([sys.executable, "-m", "venv", "--clear", venv]).returncode:
        sys.exit(f"dnd-arena: cannot create {venv}")
    log = venv / "install.log"
    pip = [venv / "Scripts/python.exe", "-m", "pip", "--disable-pip-version-check"]
    with log.open("wb") as output:
        command = [*pip, "install", "--no-compile", "--editable", f".{extras}"]
        failed = subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode
    if failed:
        print(*log.read_text("ascii", "backslashreplace").splitlines()[-15:], sep="\n", flush=True)
        sys.exit(f"dnd-arena: the installation failed; its log is {log}. Run this again to retry.")
    (venv / "recipe").write_bytes(recipe())  # last, so that an installation cut short has none


def main(folder: str, extras: str = "") -> None:
    venv = Path(folder).absolute()
    if is_ready(venv):
        return
    try:
        with locked(venv.with_name(f"{venv.name}.lock")):
            if not is_ready(venv):
                install(venv, extras)
    except OSError as error:
        sys.exit(f"dnd-arena: cannot set up {venv}: {error.strerror}")


if __name__ == "__main__":
    main(*sys.argv[1:])
