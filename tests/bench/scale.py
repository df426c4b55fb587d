"""Time `surface` and every admin page at 100 issues and at 100,000.

    python -m tests.bench.scale [--issues N] [--skills N]

Uses a scratch SQLite file, or the empty database in TEST_DATABASE_URL. Each figure is the best of several runs.
"""

import argparse
import io
import os
import subprocess
import sys
import time

import django

import tests.isolation  # noqa: F401
from correctionloop import home

TARGET = 3
RUNS = 5
SEARCHES = {"search issues": "/admin/tracker/issue/?q=helm", "search quotes": "/admin/tracker/correction/?q=helm"}


def measure(work, clock):
    """The best time in milliseconds, and the number of queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        work()
    count, times = len(queries), []
    for _ in range(RUNS):
        started = clock()
        work()
        times.append(clock() - started)
    return 1000 * min(times), count


def processor_time():
    return time.process_time() + sum(os.times()[2:4])


def measure_all(client, addresses):
    from django.core.management import call_command
    from django.db import connection

    # Processor time ignores other load on the machine, but would miss a database server's work.
    clock = processor_time if connection.vendor == "sqlite" else time.perf_counter
    command = [sys.executable, "-m", "correctionloop", "surface", "--json"]
    work = {
        "surface (command)": lambda: subprocess.run(command, capture_output=True, check=True),
        "surface (without start-up)": lambda: call_command(
            "surface", "--json", stdout=io.StringIO(), stderr=io.StringIO()
        ),
        **{name: lambda url=url: client.get(url) for name, url in (addresses | SEARCHES).items()},
    }
    return {name: measure(job, clock) for name, job in work.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=100_000)
    parser.add_argument("--skills", type=int, default=1_000)
    size = parser.parse_args()
    os.environ.update(
        DJANGO_SETTINGS_MODULE="correctionloop.settings", DATABASE_URL=os.environ.get("TEST_DATABASE_URL", "")
    )
    home.private_folder()
    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    from tests.admin.population import pages, populate

    call_command("migrate", verbosity=0)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("bench"))
    populate(100, 10)
    addresses = {name: url for name, url in pages().items() if client.get(url).status_code == 200}
    small = measure_all(client, addresses)
    populate(size.issues - 100, size.skills - 10, tag="b")
    report(small, measure_all(client, addresses))


def report(small, large):
    ratios = {name: large[name][0] / small[name][0] for name in small}
    print(f"{'':40}{'small ms':>10}{'large ms':>10}{'ratio':>8}{'queries':>10}")
    for name in sorted(ratios, key=ratios.get, reverse=True):
        queries = f"{small[name][1]}/{large[name][1]}"
        print(f"{name:40}{small[name][0]:10.0f}{large[name][0]:10.0f}{ratios[name]:8.1f}{queries:>10}")
    print(f"{sum(ratio <= TARGET for ratio in ratios.values())} of {len(ratios)} within {TARGET} times.")


if __name__ == "__main__":
    main()
