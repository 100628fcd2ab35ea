"""The server on loopback: how long it takes to answer, alone, in a crowd and beside a slow search; and its memory."""

import argparse
import http.client
import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

import quintain
from quintain.envs.loading.registry import GAMES

CLIENTS, CALLS_EACH = 50, 40


class Client:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def decide(self, body: bytes) -> float:
        """In milliseconds. Anything but 200 raises."""
        began = time.perf_counter()
        self._connection.request("POST", "/v1/decide", body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        content = response.read()
        if response.status != http.client.OK:
            raise RuntimeError(f"{response.status}: {content!r}")
        return 1000 * (time.perf_counter() - began)


def positions(game: str) -> Iterator[dict[str, Any]]:
    """From its default scenario, as `normal` plays itself."""
    for seed in range(10**6):
        fight, bot = quintain.new_fight(game, seed=seed), quintain.load_agent("normal", game, seed=seed)
        while not fight.result:
            yield fight.to_dict()
            fight.apply(bot.decide(fight))


def bodies(game: str, count: int, **keys: Any) -> list[bytes]:
    return [json.dumps({"position": each, **keys}).encode() for each in islice(positions(game), count)]


def spread(times: list[float]) -> str:
    return f"median {np.median(times):.1f} ms, 99th percentile {np.percentile(times, 99):.1f} ms, of {len(times)}"


def megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6


def measure(port: int, process: int, requests: int) -> None:
    client, usual = Client(port), {game: bodies(game, 1000) for game in GAMES}
    for game in GAMES:
        print(f"{game}, normal: {spread(list(map(client.decide, usual[game])))}")
        print(f"{game}, expert: {spread(list(map(client.decide, bodies(game, 150, level='expert'))))}")
    mixed = [body for each in zip(*usual.values(), strict=True) for body in each]

    def one_of_many(number: int) -> list[float]:
        return list(map(Client(port).decide, mixed[number::CLIENTS][:CALLS_EACH]))

    with ThreadPoolExecutor(CLIENTS) as pool:
        crowded = [each for times in pool.map(one_of_many, range(CLIENTS)) for each in times]
    print(f"{CLIENTS} clients at once, no error: {spread(crowded)}")
    slow = threading.Thread(target=Client(port).decide, args=bodies("trinakum", 1, level="expert", think_ms=5000))
    client, times = Client(port), list[float]()  # the server has closed the idle connection
    slow.start()
    while slow.is_alive():
        times.append(client.decide(mixed[len(times) % len(mixed)]))
    print(f"normal, beside a search of five seconds: {spread(times)}")
    endless, sizes, client = cycle(mixed), [megabytes(process)], Client(port)
    for _ in range(10):
        for body in islice(endless, requests // 10):
            client.decide(body)
        sizes.append(megabytes(process))
    print(f"Memory over {requests:,} requests, in MB: {' '.join(f'{size:.0f}' for size in sizes)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=100_000, help="over which memory is watched")
    count = parser.parse_args().requests
    with subprocess.Popen(
        [sys.executable, "-m", "quintain", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            measure(int(server.stdout.readline().rpartition(":")[2].partition("/")[0]), server.pid, count)
        finally:
            server.kill()
