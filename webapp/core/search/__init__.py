"""Searches, and what is learnt from them: replays, comparisons and reasons for no path."""
