var c=postMessage.bind(globalThis),p=class{constructor(t,r){this.mark=t;this.collect=r}mark;collect;held="";prints=0;isOver=!1;print(t){this.held+=t,t.includes(this.mark)&&(this.prints=0,this.collect?.()),(this.prints++<1e3||this.held.length>16384)&&this.flush()}save(t,r){this.isOver||c({file:t,text:r})}exit(t){this.flush(),this.isOver||c({status:t}),this.isOver=!0}flush(){this.isOver||c({text:this.held}),this.held=""}};function h(e){addEventListener("message",({data:t})=>{e(t)},{once:!0})}async function f(){let e=new URL("pyodide/",import.meta.url).href,[t,r]=await Promise.all([import(`${e}pyodide.js`),import(`${e}pyodide.asm.js`)]);return WebAssembly.instantiateStreaming=async(a,l)=>WebAssembly.instantiate(await(await a).arrayBuffer(),l),t.loadPyodide({indexURL:e,createPyodideModule:r.default})}var v=`
import os, runpy, sys
os.environ.update(env)
os._exit = leave
sys.argv = [main]
try:
    runpy.run_path(main, run_name="__main__")
    status = 0
except SystemExit as stop:
    if not isinstance(stop.code, (int, type(None))):
        print(stop.code, file=sys.stderr)
    status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
sys.__stdout__.flush()
leave(status)
`,P=f();h(async({folder:e,main:t,files:r,env:a})=>{let l=()=>{},d=new p(a.QUEENS_MARK??"",()=>l());try{let i=await P,o=i.FS;o.mkdir(e),o.chdir(e);for(let[s,n]of Object.entries(r))o.writeFile(s,n);l=()=>{let s=o.readdir(e).map(n=>`${e}/${n}`);for(let n of s.filter(y=>y.startsWith(a.QUEENS_ANSWERS??"")))d.save(n,o.readFile(n,{encoding:"utf8"})),o.unlink(n)};let m=new TextDecoder,u=s=>(d.print(m.decode(s,{stream:!0})),s.length);i.setStdout({write:u}),i.setStderr({write:u}),i.setStdin({stdin:()=>null});let g=i.toPy({main:t,env:a,leave:s=>d.exit(s)});i.runPython(v,{globals:g})}catch(i){d.print(`Fatal Python error: ${String(i)}
`),d.exit(1)}});
