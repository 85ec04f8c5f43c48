"""Bytes to a Maze."""
