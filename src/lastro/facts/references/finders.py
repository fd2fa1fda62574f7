"""The readers of each kind of reference."""

from lastro.facts.references.cases import find_bare_numbers, find_class_cases
from lastro.facts.references.decisions import find_labelled_numbers
from lastro.facts.references.provisions import find_provisions
from lastro.facts.references.statements import find_statements

CASE_FINDERS = (find_class_cases, find_labelled_numbers, find_bare_numbers)
FINDERS = (*CASE_FINDERS, find_statements, find_provisions)
