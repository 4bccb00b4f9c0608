"""Turn the masters into what students get."""
