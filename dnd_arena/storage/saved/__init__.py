"""Every struct and key that the screens save, in one module for each mode.

A released key or field keeps its stored name, and a new field needs a default.
"""
