from citations.cli import prepare_citations

prepare_citations()
