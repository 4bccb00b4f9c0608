"""Show the marks: the CSV, the feedback pages and the formgrader."""
