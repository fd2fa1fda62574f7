"""A report's tables, charts and results as files for a spreadsheet or a paper."""

from lastro.report.exports.latex import as_latex
from lastro.report.exports.sheets import as_csv
from lastro.report.exports.typeset import as_markdown

# The formats that hold one table a file, by suffix.
TABLE_FORMATS = {"csv": as_csv, "md": as_markdown, "tex": as_latex}
