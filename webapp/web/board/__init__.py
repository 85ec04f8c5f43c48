"""What the board shows, and how it is drawn."""
