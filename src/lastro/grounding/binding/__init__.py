"""Tie each figure to its subject, period and direction, and compare two such ties."""
