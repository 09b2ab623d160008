"""Showing and playing a match of any mode: its timeline, view, playback and session."""
