"""What `?` says on the Lab's screens."""

HELP = (
    "# The Lab",
    "Set up two sides and see how they match. Every figure is exact: it is worked out from the "
    "rules that the game plays, not sampled. Nothing here touches your gladiator.",
    "# Sides",
    "In the arena, a field that is left open is generated as an opponent's would be, and the odds "
    "are averaged over all that it could be. A side with no level takes the other's. You can type "
    "gear of your own, such as the weapon 2d8 19-20/x3 or the armor +6/+2.",
    "# The heat map",
    "It shows A's chance to win, in percent, as two fields vary and the rest stay as you set them. "
    "Only never and always show as 0 and 100. Hit points that you gave stay as they are when the "
    "level or Constitution varies; leave them open to have them follow.",
    "# More",
    "The commands dnd-arena odds, simulate, sweep and careers also cover skirmish and tactics, "
    "and write JSON, CSV and plots.",
)
