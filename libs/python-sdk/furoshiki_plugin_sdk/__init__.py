"""The name under which plugins that were written for Furoshiki import the SDK."""

from steward_plugin import PluginAPIError, PluginClient, get_settings

__all__ = ["PluginAPIError", "PluginClient", "get_settings"]
