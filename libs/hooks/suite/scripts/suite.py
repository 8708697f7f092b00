"""One hook of each type. Each ends with an error unless the host keeps its side of the contract."""

import sys
from collections.abc import Callable

from steward_plugin import (
    Hook,
    PluginAPIError,
    PluginClient,
    answer,
    data_dir,
    get_settings,
    read_hook,
)


def require(condition: object, promise: str) -> None:
    if not condition:
        sys.exit(f"Expected {promise}.")


def status_of(request: Callable[[], object]) -> int:
    try:
        request()
    except PluginAPIError as error:
        return error.status
    return 200


def cron(hook: Hook, client: PluginClient) -> None:
    require(len(sys.argv) == 1 and hook.state is None, "no arguments")
    require(client.get_budget_summary()["daily_spend_usd"] >= 0, "the day's spend")
    client.emit_mind_queue_item(kind="note", summary="The suite's cron hook ran.", dedupe_key="cron")


def pre_conversation(hook: Hook, client: PluginClient) -> None:
    require(hook.state and hook.state["user_timezone"], "the owner's zone in the state file")
    require(client.get_emotion_history(days=1)["rows"], "a day of emotion history")
    answer({"label": "Suite", "content": "The suite is being run.", "priority": "low"})


def post_conversation(hook: Hook, client: PluginClient) -> None:
    require(hook.session.get("user_message"), "the owner's message in the session file")
    client.log("debug", "The suite wrote this line.", {"agent": hook.session["agent"]})


def pre_reflection(hook: Hook, client: PluginClient) -> None:
    require(hook.reflection_type, "the reflection's target")
    require(client.get_recent_memories(limit=1)["count"] <= 1, "at most one recent memory")
    answer({"label": "Suite", "content": f"This is a {hook.reflection_type} reflection."})


def post_reflection(hook: Hook, _client: PluginClient) -> None:
    require("summary" in hook.reflection_output, "the reflection's summary")
    kept = data_dir() / "summary.txt"
    kept.write_text(hook.reflection_output["summary"])
    require(kept.read_text() == hook.reflection_output["summary"], "a folder of its own")


def call(hook: Hook, _client: PluginClient) -> None:
    require(get_settings().get("greeting"), "the plugin's settings")
    answer({"text": hook.args["text"]})


def post_inbound_signals(hook: Hook, client: PluginClient) -> None:
    require(hook.payload.get("base_mode"), "the message's mode")
    require(
        status_of(lambda: client.get_user_facts("anything")) == 403,
        "user facts to need their permission",
    )
    require(
        status_of(PluginClient(token="unknown").get_state) == 401,
        "another token to be refused",
    )
    answer({"conversation_mode": None, "prompt_addendum": None})


HOOKS: dict[str, Callable[[Hook, PluginClient], None]] = {
    "cron": cron,
    "pre_conversation": pre_conversation,
    "post_conversation": post_conversation,
    "pre_reflection": pre_reflection,
    "post_reflection": post_reflection,
    "callable": call,
    "post_inbound_signals": post_inbound_signals,
}


def main() -> None:
    hook, client = read_hook(), PluginClient()
    require(0 <= client.get_state()["mood_score"] <= 1, "a mood score from 0 to 1")
    HOOKS[hook.mode](hook, client)


if __name__ == "__main__":
    main()
