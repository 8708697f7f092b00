"""Starts a hook's script, with a loopback port that leads to the host's socket.

A sandbox has no network but a loopback of its own. So this listens there, forks a relay, and then
becomes the script. Usage: launch.py <settings as JSON> <script> [argument...]
"""

import contextlib
import json
import os
import resource
import signal
import socket
import sys
import threading

API_PATH = "/api/v1/plugin"
PREFIXES = ("STEWARD", "FUROSHIKI")
CHUNK_BYTES = 65_536


def pump(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while chunk := source.recv(CHUNK_BYTES):
            sink.sendall(chunk)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def carry(client: socket.socket, gateway: str) -> None:
    with client, socket.socket(socket.AF_UNIX) as host, contextlib.suppress(OSError):
        host.connect(gateway)
        outward = threading.Thread(target=pump, args=(client, host))
        outward.start()
        pump(host, client)
        outward.join()


def accept(listener: socket.socket, gateway: str) -> None:
    while True:
        client, _ = listener.accept()
        threading.Thread(target=carry, args=(client, gateway)).start()


def relay(listener: socket.socket, gateway: str) -> None:
    """Lasts until standard input closes, which means that the host has died, and then ends the hook."""
    point_at_nothing(sys.stdout.fileno(), sys.stderr.fileno())
    threading.Thread(target=accept, args=(listener, gateway)).start()
    sys.stdin.buffer.read()
    os.killpg(0, signal.SIGKILL)


def point_at_nothing(*descriptors: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nothing, descriptor)


def announce(port: int) -> None:
    for prefix in PREFIXES:
        os.environ[f"{prefix}_PLUGIN_API_URL"] = f"http://127.0.0.1:{port}{API_PATH}"
        os.environ[f"{prefix}_PLUGIN_API_PORT"] = str(port)


def restrict(limits: dict[str, int]) -> None:
    for name, most in limits.items():
        kind = getattr(resource, name)
        _, ceiling = resource.getrlimit(kind)
        value = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (value, value))


def main() -> None:
    settings = json.loads(sys.argv[1])
    listener = socket.create_server(("127.0.0.1", settings["port"]))
    announce(listener.getsockname()[1])
    if os.fork() == 0:
        relay(listener, settings["gateway"])

    point_at_nothing(sys.stdin.fileno())
    restrict(settings["limits"])
    os.execv(sys.executable, [sys.executable, *sys.argv[2:]])


if __name__ == "__main__":
    main()
