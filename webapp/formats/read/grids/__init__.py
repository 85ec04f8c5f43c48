"""A reader for each format in which a wall is a cell, and the steps that they share."""
