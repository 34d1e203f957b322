"""A brain for the deer, as a process of its own. It needs only the standard library.

    ecotone serve deer --socket deer.socket &
    python deer_brain.py deer.socket

Over TCP, give HOST:PORT, with the token in ECOTONE_TOKEN.
"""

import json
import os
import socket
import sys
import time
from typing import Any


def decide(percepts: dict[str, float]) -> dict[str, Any]:
    """Runs straight from a predator; takes fright at the alarm; otherwise looks up now and then."""
    if percepts["danger.count"]:
        east = percepts["x"] - percepts["danger.focus.x"]
        north = percepts["y"] - percepts["danger.focus.y"]
        scale = percepts["motion.top_speed"] / max(percepts["danger.distance"], 0.1)
        return {"state": "flee", "velocity": [east * scale, north * scale]}
    if percepts["fear"] > 0.4:
        return {"state": "flee"}  # the state's own rules steer it
    return {"state": "watch" if percepts["unease"] > 0.5 else "graze"}


def connect(address: str) -> socket.socket:
    if ":" in address:
        host, port = address.rsplit(":", 1)
        return socket.create_connection((host, int(port)))
    connection = socket.socket(socket.AF_UNIX)
    patience = time.monotonic() + 10  # the server may have only just been started
    while failure := connection.connect_ex(address):
        if time.monotonic() > patience:
            sys.exit(f"{address}: {os.strerror(failure)}")
        time.sleep(0.05)
    return connection


def main() -> None:
    with connect(sys.argv[1]) as connection:

        def send(**message: Any) -> None:
            connection.sendall(json.dumps(message).encode() + b"\n")

        wanted = ["x", "y", "fear", "unease", "motion.top_speed", "danger.count", "danger.distance"]
        send(type="hello", token=os.environ.get("ECOTONE_TOKEN", ""))
        send(type="claim", species="deer", percepts=[*wanted, "danger.focus.x", "danger.focus.y"])
        send(type="ready")
        for line in connection.makefile("rb"):
            message = json.loads(line)
            if message["type"] == "sense":
                actions = [
                    {"id": deer["id"], **decide(deer["percepts"])} for deer in message["agents"]
                ]
                send(type="act", step=message["step"], actions=actions)
            elif message["type"] in ("error", "closed"):
                sys.exit(message["message"])
            elif message["type"] == "end":
                print(f"The run {message['status']} at step {message['step']}: {message['hash']}")
                return


if __name__ == "__main__":
    main()
