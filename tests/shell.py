"""Reads a printed command as this platform's shell would."""

import shlex
import sys

import mslex

split_command = mslex.split if sys.platform == "win32" else shlex.split
