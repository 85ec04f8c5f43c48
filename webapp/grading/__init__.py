"""Judging what programs print: one answer, a class, or a program under test."""
