"""A Maze or a result as text, JSON, a picture or a PDF."""
