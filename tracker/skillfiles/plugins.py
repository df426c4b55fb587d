"""The skills, commands and subagents that come with Claude Code plugins and Gemini extensions."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tracker.lib.text import decode
from tracker.skillfiles.layout import KIND_OF_FOLDER, user_agent_folders
from tracker.skillfiles.parse import UnreadableSkill, read_bytes
from tracker.skillfiles.walk import Listing, Spot, Walker

MANIFEST = ".claude-plugin/plugin.json"
_PARTS = ("skills", "commands", "agents")


def in_plugins() -> Listing:
    """Every installed plugin's files: its cached copy, and its source when the marketplace is a local folder."""
    agents = user_agent_folders()
    folder = agents[".claude"] / "plugins"
    listing = Listing()
    marketplaces = _read_object(folder / "known_marketplaces.json", listing)
    for name, marketplace, cache, only_in in _installs(folder, listing):
        if source := _local_source(marketplaces.get(marketplace), name, listing):
            listing.extend(in_plugin(source, name, only_in=only_in))
        if cache != source:
            listing.extend(in_plugin(cache, name, cached=True, only_in=only_in))
    for manifest in sorted(agents[".gemini"].glob("extensions/*/gemini-extension.json")):
        listing.extend(in_plugin(manifest.parent, manifest.parent.name, cached=True))
    return listing


def in_plugin(root: Path, name: str = "", *, cached: bool = False, only_in: str = "") -> Listing:
    """One plugin's files: those in the usual folders, and those that its manifest points to."""
    walker = Walker()
    manifest = _read_object(root / MANIFEST, walker)
    name = name or _text(manifest.get("name")) or root.name
    for part in _PARTS:
        for relative in dict.fromkeys([part, *_paths_within(manifest.get(part))]):
            spot = Spot.at(root / relative, relative)
            if relative.endswith(".md"):
                walker.add(spot, KIND_OF_FOLDER[part])
            else:
                walker.collection(spot, KIND_OF_FOLDER[part])
    if not walker.files:
        walker.add(Spot.at(root / "SKILL.md", "SKILL.md"), "skill", name)
    files = {file.path: replace(file, plugin=name, cached=cached, only_in=only_in) for file in walker.files}
    return Listing(list(files.values()), walker.problems)


def _installs(folder: Path, listing: Listing) -> Iterator[tuple[str, str, Path, str]]:
    """Each install's plugin, marketplace, cache folder and, if it is for one project only, that project's folder."""
    recorded = _read_object(folder / "installed_plugins.json", listing).get("plugins")
    if not isinstance(recorded, dict):
        for plugin in sorted(folder.glob("cache/*/*")):
            if newest := _newest_version(plugin):
                yield plugin.name, plugin.parent.name, newest, ""
        return
    for key, installs in sorted(recorded.items()):
        name, _, marketplace = key.partition("@")
        # Version 1 of the file has one install a plugin, version 2 a list.
        for install in installs if isinstance(installs, list) else [installs]:
            if not isinstance(install, dict):
                continue
            path = _text(install.get("installPath"))
            # The recorded path goes stale when the home folder moves.
            cache = (
                Path(path) if path and _exists(Path(path)) else _newest_version(folder / "cache" / marketplace / name)
            )
            if cache:
                yield name, marketplace, cache, _text(install.get("projectPath"))


def _newest_version(plugin: Path) -> Path | None:
    try:
        current = [
            version for version in plugin.iterdir() if version.is_dir() and not _exists(version / ".orphaned_at")
        ]
        return max(current, key=lambda version: (version.stat().st_mtime_ns, version.name), default=None)
    except (OSError, ValueError):
        return None


def _local_source(marketplace: Any, name: str, listing: Listing) -> Path | None:
    source = marketplace.get("source") if isinstance(marketplace, dict) else None
    if not isinstance(source, dict) or source.get("source") not in ("directory", "file"):
        return None
    if not (path := _text(source.get("path")) or _text(marketplace.get("installLocation"))):
        return None
    root = Path(path).parent.parent if path.endswith(".json") else Path(path)
    plugins = _read_object(root / ".claude-plugin/marketplace.json", listing).get("plugins")
    for plugin in plugins if isinstance(plugins, list) else []:
        if isinstance(plugin, dict) and plugin.get("name") == name:
            return next((root / relative for relative in _paths_within(plugin.get("source"))), None)
    return None


def _paths_within(value: Any) -> list[str]:
    """A manifest's path or paths, without any that leads out of its folder."""
    paths = [Path(text) for item in (value if isinstance(value, list) else [value]) if (text := _text(item))]
    return ["/".join(path.parts) for path in paths if not path.is_absolute() and ".." not in path.parts]


def _read_object(path: Path, listing: Listing) -> dict[str, Any]:
    if not _exists(path):
        return {}
    try:
        loaded = json.loads(decode(read_bytes(path)))
    except UnreadableSkill as error:
        listing.problems.append(str(error))
        return {}
    except (ValueError, RecursionError) as error:
        listing.problems.append(f"{path} is not valid JSON: {error}.")
        return {}
    return loaded if isinstance(loaded, dict) else {}


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _text(value: Any) -> str:
    return value if isinstance(value, str) and value.isprintable() else ""
