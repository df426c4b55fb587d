"""What a hook costs the agent, as a multiple of a bare Python start. The target for the end hook is 4.

    python -m tests.bench.hook [--rounds 40]

Every end finds no capture running, so it pays for starting the worker too. It names a file that is not there, so
that no capture competes with the next round.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict

from correctionloop.unattended.launch import hook_command
from tests.agents.helpers import wait_for_capture


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command, payload):
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), cpu_of_children()
    subprocess.run(command, input=json.dumps(payload).encode(), stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - wall, cpu_of_children() - cpu


def measure(folder, rounds):
    """The commands take turns, so that a busy machine slows them alike."""
    costs = defaultdict(list)
    for number in range(rounds):
        costs["python -c pass"].append(cost([sys.executable, "-c", "pass"], {}))
        costs["failure hook"].append(cost(hook_command("failure"), {"error": f"Exit code 1\nboom {number}"}))
        costs["end hook"].append(cost(hook_command("end"), {"transcript_path": f"{folder}/none.jsonl"}))
        wait_for_capture()
    return {name: [statistics.median(column) for column in zip(*rows, strict=True)] for name, rows in costs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=40)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["CORRECTIONLOOP_HOME"] = folder
        medians = measure(folder, parser.parse_args().rounds)
    bare_wall, bare_cpu = medians["python -c pass"]
    for name, (wall, cpu) in medians.items():
        print(f"{name:16} wall {wall * 1000:5.1f} ms ({wall / bare_wall:.1f}x)", end="  ")
        print(f"CPU {cpu * 1000:5.1f} ms ({cpu / bare_cpu:.1f}x)")


if __name__ == "__main__":
    main()
