"""Steward's SDK for hook plugins. Every hook can import it, and it needs only the standard library."""

from .client import PluginAPIError, PluginClient
from .hook import Hook, answer, data_dir, get_settings, read_hook

__all__ = [
    "Hook",
    "PluginAPIError",
    "PluginClient",
    "answer",
    "data_dir",
    "get_settings",
    "read_hook",
]
