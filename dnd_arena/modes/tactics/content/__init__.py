"""Characters, gear and maps. A setup copies what it uses, so all of it may be retuned."""
