"""Runs one program after another in this interpreter, each as if in a new process."""
import builtins
import json
import os
import runpy
import shutil
import sys
from typing import Any, Callable, NoReturn

STANDARD = [os.dup(descriptor) for descriptor in range(3)]
BUILTINS, SYS, PATH, DEPTH = dict(vars(builtins)), dict(vars(sys)), list(sys.path), sys.getrecursionlimit()


def prepare(program: dict[str, Any]) -> None:
    """Lays out the files, and undoes what programs commonly do to their process."""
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
    sys.path, sys.argv = list(PATH), program["argv"]
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = sys.__stderr__ = open(2, "w", buffering=1, encoding="utf-8", closefd=False)


def launch(description: str, leave: Callable[[int], None]) -> int:
    def exit_now(status: int) -> NoReturn:
        leave(status)
        raise SystemExit(status)

    os._exit = exit_now
    prepare(json.loads(description))
    streams = sys.stdout, sys.stderr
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
        vars(builtins).update(BUILTINS)
        vars(sys).update(SYS)
        sys.setrecursionlimit(DEPTH)
        os.closerange(STANDARD[-1] + 1, 64)
