"""The screens: those that every mode uses, and a package for each entry of the main menu."""
