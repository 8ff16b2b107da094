"""Between the LaTeX of a BibTeX field and the tagged text of CSL-JSON."""
