"""What Lastro's servers share: their guards, and how they listen."""
