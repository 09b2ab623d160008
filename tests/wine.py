"""Whether the tests are running under Wine, which has faults that Windows has not."""

import ctypes
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.cdll.ntdll, "wine_get_version")
