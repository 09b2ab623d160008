# Shared by the scripts beside it. They set $root, the checkout, and then call `prepare`.

# Nothing is compiled at installation, so without a cache every start would compile it all again.
unset PYTHONDONTWRITEBYTECODE

fail() {
    printf 'dnd-arena: %s\n' "$*" >&2
    exit 1
}

# Prints the first Python that is new enough. $PYTHON, if set, is the only one tried.
find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.14 python3.13 python3.12 python3.11 python
    fi
    found=
    for candidate; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            printf '%s\n' "$candidate"
            return
        fi
        [ -n "$found" ] || found=$("$candidate" -V 2>&1) || found=
    done
    fail "this needs Python 3.11 or later, and found ${found:-none}." \
        "Install it from https://www.python.org/downloads/ or with your package manager," \
        "or set PYTHON to its path."
}

# Everything that an installation depends on. It is written last, so one cut short has none.
recipe() {
    printf '%s\n' "$root"
    cat "$root/setup.cfg" "$root/pyproject.toml"
}

is_ready() {
    [ -x "$python" ] && [ "$(recipe)" = "$(cat "$venv/recipe" 2>/dev/null)" ]
}

install_into_venv() {
    "$base" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "this Python has no venv module. On Debian and Ubuntu: sudo apt install python3-venv"
    echo "Setting up ${venv##*/}. This needs the network, and happens once."
    "$base" -m venv --clear "$venv" || fail "cannot create $venv"
    # Modules are compiled as they are imported, and most never are.
    (cd "$root" && "$python" -m pip install --no-compile --disable-pip-version-check \
        --editable ".$1") >"$venv/install.log" 2>&1 || {
        tail -n 15 "$venv/install.log"
        fail "the installation failed; its log is $venv/install.log. Run this again to retry."
    }
    recipe >"$venv/recipe"
}

# prepare NAME [EXTRAS]: makes .venv-NAME if need be, and sets $venv and $python.
prepare() {
    venv=$root/.venv-$1
    python=$venv/bin/python
    is_ready && return
    # The caller's input and output stay untouched, and a second caller waits for the first.
    (
        base=$(find_python) || exit
        # macOS has no flock command. The lock is on the open file, so it outlasts this Python.
        "$base" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)' 2>/dev/null || true
        is_ready || install_into_venv "${2:-}"
    ) 9<"$root/scripts/environment.sh" </dev/null >&2
}
