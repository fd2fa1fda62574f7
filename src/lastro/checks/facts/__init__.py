"""The claim–citation and claim–source relations: align each fact of a claim, or else derive it."""
