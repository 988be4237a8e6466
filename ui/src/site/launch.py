"""Runs a program as if in a new process. python.ts puts the interpreter's memory back first."""
import errno
import json
import os
import runpy
import shutil
import sys
import traceback
from types import CodeType
from typing import Any, Callable, NoReturn

STANDARD = [os.dup(descriptor) for descriptor in range(3)]
MOST_DESCRIPTORS = 4096  # Emscripten's limit
# The modules through which a program reaches the system, which a browser has only in part.
SYSTEM = set("asyncio concurrent multiprocessing os posix pyodide signal socket subprocess threading time".split())
REFUSALS = (OSError, RuntimeError, ImportError, AttributeError)

# What the harness imports would otherwise be compiled again for each program.
for name in "string random typing heapq bisect copy symtable __future__".split():
    __import__(name)
# These lead to the worker's own state, which nothing puts back.
sys.modules.update(dict.fromkeys(["js", "pyodide_js", "pyodide_js._api"]))


def lacked_by(error: BaseException) -> str | None:
    """Names what the browser lacks, if that may be the cause of an error."""
    if isinstance(error, ModuleNotFoundError):
        return f"the module {error.name}"
    if isinstance(error, AttributeError) and isinstance(error.obj, type(sys)) and error.obj.__name__ in SYSTEM:
        return f"{error.obj.__name__}.{error.name}"
    frames = traceback.walk_tb(error.__traceback__)
    modules = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames]
    passed = [module for module in modules if module in SYSTEM - {"os"}]
    if passed and not isinstance(error, AttributeError):
        name = passed[0].replace("pyodide", "asyncio")  # whose loop is Pyodide's own
        return f"a working {name} module"
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP):
        return "a call to the operating system"
    return None


def watch_for_lacks(lack: Callable[[str], None]) -> None:
    """Hears each error that reaches the program's code, even one that it catches."""

    def on_raise(code: CodeType, _: int, error: BaseException) -> None:
        is_library = code.co_filename.startswith(("/lib/", "<"))
        is_suspect = isinstance(error, REFUSALS) and not isinstance(error, RecursionError)
        if is_suspect and not is_library and (what := lacked_by(error)):
            lack(what)

    tool = sys.monitoring.COVERAGE_ID
    sys.monitoring.use_tool_id(tool, "queens")
    sys.monitoring.register_callback(tool, sys.monitoring.events.RAISE, on_raise)
    sys.monitoring.set_events(tool, sys.monitoring.events.RAISE)


def prepare(program: dict[str, Any]) -> None:
    """Lays out the files and the descriptors, which are not in the memory."""
    os.chdir("/")
    shutil.rmtree(program["folder"], ignore_errors=True)
    for name, text in {**program["files"], "queens_input": program["input"]}.items():
        path = os.path.join(program["folder"], name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
    os.chdir(program["folder"])
    os.environ.update(program["env"])
    for descriptor, source in enumerate(STANDARD):
        os.dup2(source, descriptor)
    with open("queens_input") as file:
        os.dup2(file.fileno(), 0)
    sys.argv = program["argv"]
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = sys.__stderr__ = open(2, "w", buffering=1, encoding="utf-8", closefd=False)
    sys.modules["random"].seed()


def launch(description: str, leave: Callable[[int], None], lack: Callable[[str], None]) -> int:
    def exit_now(status: int) -> NoReturn:
        leave(status)
        raise SystemExit(status)

    os._exit = exit_now
    prepare(json.loads(description))
    watch_for_lacks(lack)
    streams, close = (sys.stdout, sys.stderr), os.closerange
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
        return 0
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    finally:
        sys.settrace(None)
        for stream in (sys.stdout, *streams):
            if not getattr(stream, "closed", True):
                stream.flush()
        close(STANDARD[-1] + 1, MOST_DESCRIPTORS)
