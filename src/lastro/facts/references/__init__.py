"""Brazilian legal references as facts: cases, súmulas, temas and provisions."""
