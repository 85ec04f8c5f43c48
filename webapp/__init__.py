"""Maze Solver: read a maze, solve it, draw on it and share it."""
