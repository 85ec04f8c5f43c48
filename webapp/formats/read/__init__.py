"""Text to a Maze, or to a question. reader.py runs the steps.

1. Find the grid. formats.py tries a table of readers, in grids/ and rooms/. One of them gives a
   FileGrid: symbols with no meaning yet, and the lines round them.
2. Guess what is wall, from what symbols usually mean (conventions.py, meanings/walls.py).
3. Follow each guess to a maze with ends (meanings/trial.py), and score it (meanings/evidence.py).
4. Open a clear winner, or ask between close ones (meanings/choose.py).

A link (link.py) skips them all. A closing line (closing.py) skips all but the first.
"""
