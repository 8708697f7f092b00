import { PYTHON_LINK } from './link-host.js';

const SCRIPT = `"""Counts the days to a date. Steward starts this script once for each hook that fires."""

from datetime import date

from steward_plugin import PluginClient, answer, get_settings, read_hook


def days_until(day: str) -> int:
    return (date.fromisoformat(day) - date.today()).days


def countdown() -> tuple[str, int] | None:
    """The occasion in the settings and the days left, unless there is none or it has passed."""
    settings = get_settings()
    if not settings["date"]:
        return None
    days = days_until(settings["date"])
    return (settings["occasion"], days) if days >= 0 else None


def count(day: str) -> None:
    try:
        answer({"days": days_until(day)})
    except ValueError:
        answer({"error": f"{day} is not a date. Write it like 2030-12-31."})


def brief_the_agent() -> None:
    if coming := countdown():
        occasion, days = coming
        answer({"label": "Countdown", "content": f"Days until {occasion}: {days}."})


def remind_the_owner() -> None:
    if (coming := countdown()) and coming[1] in (0, 1, 7):
        occasion, days = coming
        summary = f"Days until {occasion}: {days}."
        PluginClient().enqueue(kind="reminder", summary=summary, dedupe_key=f"countdown:{date.today()}")


def main() -> None:
    hook = read_hook()
    if hook.mode == "callable":
        count(hook.args["date"])
    elif hook.mode == "pre_conversation":
        brief_the_agent()
    elif hook.mode == "cron":
        remind_the_owner()


if __name__ == "__main__":
    main()
`;

/** All of a new hook plugin. */
export function hookFiles(name: string): Record<string, string> {
  return {
    'PLUGIN.md': manifest(name),
    'scripts/hook.py': SCRIPT,
    'mypy.ini': `[mypy]\nstrict = True\nmypy_path = ${PYTHON_LINK}\n`,
    '.gitignore': '__pycache__/\n.mypy_cache/\n.steward/\n',
  };
}

function manifest(name: string): string {
  return `---
name: ${name}
version: 0.1.0
description: Counts the days to a date.
active: true
hooks:
  - type: callable
    name: days_until
    entry: scripts/hook.py
    timeout: 10
    description: Gives the number of days from today to a date.
    when_to_use: When the owner asks how far off a date is.
    args_schema:
      type: object
      properties:
        date: { type: string, description: "Such as 2030-12-31" }
      required: [date]
  - type: pre_conversation
    entry: scripts/hook.py
    timeout: 5
    description: Tells the agent how many days are left.
  - type: cron
    schedule: "0 8 * * *" # UTC
    entry: scripts/hook.py
    timeout: 30
    description: Reminds you a week before, a day before, and on the day.
permissions:
  output_mind_queue: true
  network: false # To fetch something, make this true and list the hosts under hosts:
max_priority: normal
settings_schema:
  - key: occasion
    type: string
    label: Occasion
    default: the big day
  - key: date
    type: string
    label: Date
    description: Such as 2030-12-31. Without one, nothing is counted down.
    default: ""
---

# ${name}

A hook plugin for Steward.

\`\`\`sh
steward plugins link    # only in a fresh clone, for the types of steward_plugin
mypy scripts
steward plugins check
steward plugins install . --yes
steward plugins settings ${name} occasion="the move" date=2030-12-31
\`\`\`

While you work, run \`steward plugins dev .\`, which installs every save.
`;
}
