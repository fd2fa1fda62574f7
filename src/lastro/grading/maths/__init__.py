"""Read mathematical notation, and compare two expressions by value."""
