"""Find, run and score what students hand in, and keep the marks."""
