# The formula sheet. Each entry names a cell, and rows of it, as a slide's @equations does.
Fitting:
  - {name: The squared error, chapter: 01-residuals, cell: 57124ecc}
