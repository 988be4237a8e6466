var u=`"""Runs one program after another in this interpreter, each as if in a new process."""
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
`;var p=postMessage.bind(globalThis),l=class{constructor(t,e){this.mark=t;this.collect=e;p({kind:"start"})}mark;collect;held="";descriptor=1;prints=0;printed=0;status;print(t,e){this.status!==void 0||(this.printed+=t.length)>20971520||(e!==this.descriptor&&this.flush(),this.descriptor=e,this.held+=t,t.includes(this.mark)&&(this.prints=this.printed=0,this.collect?.()),(this.prints++<1e3||this.held.length>16384)&&this.flush())}save(t,e){p({kind:"file",path:t,text:e})}leave(t){this.flush(),this.status??=t}exit(t,e=!1){this.leave(t),p({kind:"exit",status:this.status??t,isReusable:e})}flush(){this.held&&p({kind:"print",text:this.held,descriptor:this.descriptor}),this.held=""}};function c(r){addEventListener("message",({data:t})=>{r(t)})}var h;function m(r){let t=new TextDecoder;return{write(e){return h?.print(t.decode(e,{stream:!0}),r),e.length}}}async function y(){let r=new URL("pyodide/",import.meta.url).href,[t,e]=await Promise.all([import(`${r}pyodide.js`),import(`${r}pyodide.asm.js`)]);WebAssembly.instantiateStreaming=async(o,s)=>WebAssembly.instantiate(await(await o).arrayBuffer(),s);let n=await t.loadPyodide({indexURL:r,createPyodideModule:e.default});n.setStdout(m(1)),n.setStderr(m(2));let d=n.runPython(`${u}
launch`);return{python:n,launch:d}}var v=y();c(async r=>{let{python:t,launch:e}=await v.catch(i=>{throw reportError(i),i}),{folder:n,env:d}=r,o=t.FS,s=new l(d.QUEENS_MARK??"",()=>{let i=o.readdir(n).map(a=>`${n}/${a}`);for(let a of i.filter(f=>f.startsWith(d.QUEENS_ANSWERS??"")))s.save(a,o.readFile(a,{encoding:"utf8"})),o.unlink(a)});h=s;try{s.exit(e(JSON.stringify(r),i=>s.leave(i)),!0)}catch(i){s.print(`Fatal Python error: ${String(i)}
`,2),s.exit(1)}});
