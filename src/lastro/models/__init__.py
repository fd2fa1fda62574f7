"""Models: back ends and judges."""
