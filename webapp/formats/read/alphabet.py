"""Moved."""

from webapp.formats.read.conventions import DRAWING as DRAWING
