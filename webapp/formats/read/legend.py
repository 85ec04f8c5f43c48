"""Moved."""

from webapp.formats.read.conventions import SOLID as SOLID
