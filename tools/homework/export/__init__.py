"""Send the marks home: join markers' folders, and fill in a learning system's sheet."""
