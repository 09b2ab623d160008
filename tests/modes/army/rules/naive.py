"""The army rules as they read: every tick, every unit, every shot."""


def naive_battle(variant, armies):
    """Each volley as (tick, attacker, shots, damage, kills, units left, hit points left)."""
    lines = [
        [{"unit": unit, "hp": unit.hit_points} for unit, size in army.squads for _ in range(size)]
        for army in armies
    ]
    volleys, tick = [], 0
    while all(lines):
        tick += 1
        firing = [[s["unit"].attack for s in ln if tick % s["unit"].cooldown == 0] for ln in lines]
        for side, shots in enumerate(firing):
            if shots:
                target = lines[1 - side]
                size, health = len(target), _health(target)
                for attack in shots:
                    _shoot(target, attack, carries=variant == "stack")
                harm = (health - _health(target), size - len(target))
                volleys.append((tick, side, len(shots), *harm, len(target), _health(target)))
    return volleys, (len(lines[0]), len(lines[1])), tick


def _health(line):
    return sum(soldier["hp"] for soldier in line)


def _shoot(line, damage, carries):
    while line and damage > 0:
        line[0]["hp"] -= damage
        damage = -line[0]["hp"] if carries else 0
        if line[0]["hp"] <= 0:
            line.pop(0)
