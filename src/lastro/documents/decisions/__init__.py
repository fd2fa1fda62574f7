"""The parts of a court's decision, and whose voice each is."""
