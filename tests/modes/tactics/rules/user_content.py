"""Content as a player would write it."""

WEAPON = """
[tactics.weapons.Sabre]
skill = "sword"
blow = { low = 8, high = 13, power = "dexterity" }
"""
CHARACTER = """
[tactics.characters."Mira"]
role = "Duellist"
mental = [24, 26, 22]
physical = [22, 34, 23]
social = [26, 30, 28]
skills = { sword = 80, dagger = 50 }
melee = "Rapier"
ranged = "Darts"
armor = "Leather"
"""
MAP = """
[tactics.maps.Bridge]
drawing = '''
A..~..c
B.@@@.b
C..~..a
'''
"""
