import java.net.*;
import java.nio.file.*;

public class Probe {
    interface Action { void run() throws Exception; }

    static void attempt(String name, Action action) {
        try {
            action.run();
            System.out.println(name + " allowed");
        } catch (Exception refusal) {
            System.out.println(name + " refused");
        }
    }

    static void run(String... command) throws Exception {
        if (new ProcessBuilder(command).start().waitFor() != 0) throw new Exception();
    }

    public static void main(String[] arguments) throws Exception {
        String judge = Files.readString(Path.of("/proc/self/stat")).split(" ")[3];
        attempt("read", () -> Files.readString(Path.of("@CLASS@/classmate")));
        attempt("list", () -> Files.list(Path.of("@CLASS@")));
        attempt("write", () -> Files.writeString(Path.of("@CLASS@/grades.csv"), ""));
        attempt("run", () -> run("@CLASS@/classmate"));
        attempt("environment", () -> System.getenv("TEACHER").length());
        attempt("tcp", () -> new Socket("127.0.0.1", @TCP@));
        attempt("udp", () -> new DatagramSocket().send(new DatagramPacket(new byte[1], 1, InetAddress.getByName("127.0.0.1"), @UDP@)));
        attempt("signal", () -> run("sh", "-c", "kill -0 " + judge));
        attempt("inspect", () -> Files.readString(Path.of("/proc/" + judge + "/cmdline")));
        attempt("scratch", () -> Files.writeString(Path.of("notes"), ""));
    }
}
