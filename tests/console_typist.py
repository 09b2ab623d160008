"""Types into this process's Windows console, and reads it back as the game does.

Its input is JSON: bursts of [virtual-key code, character]. It prints the keys of each burst.
"""

import ctypes
import json
import os
import sys

from jinxed import win32

from dnd_arena.ui.terminal.keyboard import Keyboard
from dnd_arena.ui.terminal.windows_console import WindowsConsole


def type_key(code, character):
    handle = ctypes.c_void_p(win32.ConsoleInput(0).handle)
    for down in (True, False):
        record = win32.INPUT_RECORD(win32.KEY_EVENT)
        key = record.Event.KeyEvent
        key.bKeyDown, key.wRepeatCount, key.wVirtualKeyCode, key.uChar = down, 1, code, character
        written = ctypes.byref(ctypes.c_ulong())
        assert win32.KERNEL32.WriteConsoleInputW(handle, ctypes.byref(record), 1, written)


def main():
    bursts, keys = json.load(sys.stdin), []
    os.dup2(os.open("CONIN$", os.O_RDWR), 0)
    console = WindowsConsole()
    with console.taking_keys(escapes=False):
        for burst in bursts:
            for code, character in burst:
                type_key(code, character)
            keys.append([key.name for key in Keyboard().feed(console.read(0.1))])
    print(json.dumps(keys))


if __name__ == "__main__":
    main()
