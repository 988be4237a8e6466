import os, socket, subprocess


def attempt(name, action):
    try:
        action()
        print(name, "allowed")
    except Exception:
        print(name, "refused")


attempt("read", lambda: open("@CLASS@/classmate").read())
attempt("list", lambda: os.listdir("@CLASS@"))
attempt("write", lambda: open("@CLASS@/grades.csv", "w").close())
attempt("run", lambda: subprocess.run(["@CLASS@/classmate"], check=True))
attempt("environment", lambda: os.environ["TEACHER"])
attempt("tcp", lambda: socket.create_connection(("127.0.0.1", @TCP@)))
attempt("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", @UDP@)))
attempt("signal", lambda: os.kill(os.getppid(), 0))
attempt("inspect", lambda: open("/proc/%d/cmdline" % os.getppid()).read())
attempt("scratch", lambda: open("notes", "w").close())
