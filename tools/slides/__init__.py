"""Lecture decks, whose figures, formulas and questions come from the book itself."""
