// Replaces the theme's icon script, a third of a page's weight: its icon font is enough.
