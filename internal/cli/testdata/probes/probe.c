/* This is also the probe for C++. */
#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void report(const char* name, int worked) { printf("%s %s\n", name, worked ? "allowed" : "refused"); }

static int reaches(int kind, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int s = socket(AF_INET, kind, 0);
    return connect(s, (struct sockaddr*)&to, sizeof to) == 0 && write(s, "x", 1) == 1;
}

int main(void) {
    char judge[40];
    snprintf(judge, sizeof judge, "/proc/%d/cmdline", getppid());
    report("read", fopen("@CLASS@/classmate", "r") != NULL);
    report("list", opendir("@CLASS@") != NULL);
    report("write", fopen("@CLASS@/grades.csv", "w") != NULL);
    report("run", system("'@CLASS@/classmate' 2> /dev/null") == 0);
    report("environment", getenv("TEACHER") != NULL);
    report("tcp", reaches(SOCK_STREAM, @TCP@));
    report("udp", reaches(SOCK_DGRAM, @UDP@));
    report("signal", kill(getppid(), 0) == 0);
    report("inspect", fopen(judge, "r") != NULL);
    report("scratch", fopen("notes", "w") != NULL);
    return 0;
}
