"""Input files, source folders and run folders."""
