"""Splitting what a program printed into the things that it says, one file for each kind."""
