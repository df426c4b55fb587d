from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def compiled_part(package: str, name: str) -> Any:
    """A package's extension module, without the Python around it, which takes many times longer to import."""
    if loaded := sys.modules.get(full_name := f"{package}.{name}"):
        return loaded
    from importlib.machinery import PathFinder

    folder = PathFinder.find_spec(package)
    spec: Any = folder and PathFinder.find_spec(full_name, folder.submodule_search_locations)
    if spec is None:
        return __import__(full_name, fromlist=[name])
    module = sys.modules[full_name] = spec.loader.create_module(spec)
    spec.loader.exec_module(module)
    return module
