"""Our crowd beside JuPedSim's collision-free speed model, in CPU time per simulated second.

usage: crowd.py COMMAND...   where `COMMAND PEOPLE SEED` prints our cost and mean speed.
In both, people start at 0.5 per square metre and walk to the four corners of a square.
"""

import importlib
import math
import random
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

# JuPedSim ships no type information.
jupedsim = importlib.import_module("jupedsim")

PEOPLE_PER_M2 = 0.5
SEEDS = range(3)
PEER_STEP_S = 0.01  # its default, which it recommends
PEER_WARM_UP_S = 1
PEER_TIMED_S = 3
FEWEST, COMPARED = 500, (1000, 5000)


class Run(NamedTuple):
    cpu_s: float
    mean_mps: float


def ours(command: list[str], people: int, seed: int) -> Run:
    printed = subprocess.check_output([*command, str(people), str(seed)], text=True)
    return Run(*map(float, printed.split()))


def peer(people: int, seed: int) -> Run:
    chance = random.Random(seed)
    rows, spacing = math.ceil(math.sqrt(people)), PEOPLE_PER_M2**-0.5
    side = rows * spacing

    def square(inset: float) -> list[tuple[float, float]]:
        low, high = inset, side - inset
        return [(low, low), (high, low), (high, high), (low, high)]

    simulation = jupedsim.Simulation(
        model=jupedsim.CollisionFreeSpeedModel(), geometry=square(0), dt=PEER_STEP_S
    )
    stages = [simulation.add_waypoint_stage(corner, 0.5) for corner in square(1)]
    journeys = [
        simulation.add_journey(jupedsim.JourneyDescription([s])) for s in stages
    ]
    for person in range(people):
        corner = chance.randrange(len(stages))
        cell = divmod(person, rows)
        simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=tuple((c + chance.uniform(0.3, 0.7)) * spacing for c in cell),
                journey_id=journeys[corner],
                stage_id=stages[corner],
            )
        )
    simulation.iterate(round(PEER_WARM_UP_S / PEER_STEP_S))
    start = time.process_time()
    simulation.iterate(round(PEER_TIMED_S / PEER_STEP_S))
    spent = time.process_time() - start

    before = [agent.position for agent in simulation.agents()]
    simulation.iterate(1)
    moves = map(math.dist, before, (agent.position for agent in simulation.agents()))
    return Run(spent / PEER_TIMED_S, statistics.mean(moves) / PEER_STEP_S)


def report(name: str, people: int, runs: list[Run]) -> float:
    """Prints a row of the table and returns the median cost."""
    cpu_s = statistics.median(run.cpu_s for run in runs)
    mean_mps = statistics.mean(run.mean_mps for run in runs)
    print(f"{name:10} {people:7} {cpu_s * 1e3:15.1f} {mean_mps:9.2f}", flush=True)
    return cpu_s


def main(command: list[str]) -> None:
    print("            people  CPU ms a second  mean m/s")
    costs = {
        people: report("worldtree", people, [ours(command, people, s) for s in SEEDS])
        for people in (FEWEST, *COMPARED)
    }
    ratios = [
        report("JuPedSim", people, [peer(people, s) for s in SEEDS]) / costs[people]
        for people in COMPARED
    ]
    most = COMPARED[-1]
    growth = (costs[most] / most) / (costs[FEWEST] / FEWEST)
    print(f"cost per person at {most} is {growth:.2f} times that at {FEWEST}")
    print(f"speedup {min(ratios):.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
