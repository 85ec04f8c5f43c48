"""Whether cells make a path through a maze, and if not, where they first go wrong."""
