"""The package of release 1.0 as a zip file. `python -m tests.net.release FILE` saves it."""

import os
import subprocess
import sys
from pathlib import Path

RELEASE = "693d00a"


def release_archive():
    """From git's history, or from the file that RELEASE_ARCHIVE names, since Wine has no git."""
    if saved := os.environ.get("RELEASE_ARCHIVE"):
        return Path(saved).read_bytes()
    command = ["git", "archive", "--format=zip", RELEASE, "dnd_arena"]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2])


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(release_archive())
