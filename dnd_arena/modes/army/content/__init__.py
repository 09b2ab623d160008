"""The preset units, and the code that reads them and a user's own."""
