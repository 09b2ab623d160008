"""`careers --rolls 200 --least-odds 99.5%`, beside the same policy written the obvious way."""

import time

from dnd_arena.modes.arena.lab.careers import Policy, play_career
from dnd_arena.modes.arena.rules.career import CareerSeed
from tests.modes.arena.lab.plain_careers import plain_career

CAREERS = 200  # the command's default
POLICY = Policy(rolls=200, least_odds=0.995)
TARGET = 5


def run() -> None:
    print(f"Careers: CPU time for each of {CAREERS}, best of 200 rolls at odds of 99.5%")
    quick = plain = 0.0
    for number in range(CAREERS):
        origin = CareerSeed(str(number))
        began = time.process_time()
        *_, career = play_career(origin, POLICY)
        between = time.process_time()
        same = plain_career(origin, POLICY) == career
        quick, plain = quick + between - began, plain + time.process_time() - between
        if not same:
            raise SystemExit(f"career {number} ended differently")
    print(f"exact odds for every choice {1000 * plain / CAREERS:6.1f} ms")
    print(f"the lab                     {1000 * quick / CAREERS:6.1f} ms, with the same results")
    print(f"{plain / quick:.1f} times as fast (target {TARGET})")


if __name__ == "__main__":
    run()
