"""What a hook was started with, and how it answers."""

import argparse
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .shapes import State

_FILES = ("state", "args", "payload", "session", "prior_context", "reflection_output")


class Hook(NamedTuple):
    """One run's input. What its type of hook is not given is empty."""

    mode: str
    """The hook's type, such as `callable`."""
    state: State | None
    """None for `cron`, which can ask `PluginClient.get_state`."""
    args: dict[str, Any]
    """For `callable`: the tool's arguments, already checked against `args_schema`."""
    payload: dict[str, Any]
    """For `post_inbound_signals`: the message and its mode."""
    session: dict[str, Any]
    """For `post_conversation`: the exchange that ended."""
    reflection_type: str | None
    prior_context: list[dict[str, Any]]
    """For `pre_reflection`: what the hooks before this one answered."""
    reflection_output: dict[str, Any]


def read_hook() -> Hook:
    """Reads the command line, and the files that it names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--mode", default="cron")
    parser.add_argument("--reflection-type")
    for name in _FILES:
        parser.add_argument(f"--{name.replace('_', '-')}-json", dest=name, type=_read_json)
    given, _ = parser.parse_known_args()
    return Hook(
        mode=given.mode,
        state=given.state,
        args=given.args or {},
        payload=given.payload or {},
        session=given.session or {},
        reflection_type=given.reflection_type,
        prior_context=given.prior_context or [],
        reflection_output=given.reflection_output or {},
    )


def answer(value: Mapping[str, object]) -> None:
    """Prints the hook's result. Anything else that it has to say belongs on standard error."""
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
    sys.stdout.flush()


def get_settings(defaults: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The owner's settings, over the defaults of `settings_schema`, over `defaults`."""
    path = os.environ.get("STEWARD_PLUGIN_SETTINGS")
    return {**(defaults or {}), **(_read_json(path) if path else {})}


def data_dir() -> Path:
    """The plugin's own folder. What it writes there lasts through updates."""
    return Path(os.environ["STEWARD_PLUGIN_DATA_DIR"])


def _read_json(path: str) -> Any:
    return json.loads(Path(path).read_bytes())
