"""What every rule set shares: dice, the Ruleset contract, matches, records and fight codes."""
