"""For authors: rerun the notebooks, and hold them to the book's conventions."""
