#include "keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report.h"
#include "tally.h"

/* A read of this size empties a pipe. Held bytes go on after a pause, as they may end a prompt. */
enum { PIPE_SIZE = 1 << 16, PAUSE_MS = 50 };

/* A descriptor that is not in use is -1. */
struct keeper {
    char *path;
    int file, front, children, errors;
    pid_t command; /* 0 once it has ended */
    struct tally tally;
};

void close_all_but(const int kept[], size_t count)
{
    DIR *open_files = opendir("/proc/self/fd");

    if (open_files == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(open_files)) != NULL;) {
        const int fd = (int)strtol(entry->d_name, NULL, 10);
        bool keeping = *entry->d_name == '.' || fd == dirfd(open_files);

        for (size_t i = 0; i < count; i++)
            keeping |= fd == kept[i];
        if (!keeping)
            close(fd);
    }
    closedir(open_files);
}

static bool write_all(int fd, const void *data, size_t len)
{
    for (const char *rest = data; len > 0;) {
        const ssize_t written = write(fd, rest, len);

        if (written >= 0) {
            rest += written;
            len -= (size_t)written;
        } else if (errno != EAGAIN || poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1) < 0) {
            return false;
        }
    }
    return true;
}

/* A descriptor would not do in place of a file: programs close those, and change their user. The
 * lock keeps systemd-tmpfiles from taking it for an old one. */
static bool write_config(struct keeper *keeper, const struct job *job)
{
    const char *folder = getenv("TMPDIR");

    if (folder == NULL || *folder != '/')
        folder = "/tmp";
    keeper->path = formatted("%s/fastec-XXXXXX", folder);
    keeper->file = mkostemp(keeper->path, O_CLOEXEC);
    if (keeper->file < 0 || !write_all(keeper->file, job->config, strlen(job->config))
        || fchmod(keeper->file, job->mode) != 0)
        return complain("cannot write a config in %s: %s", folder, strerror(errno));
    flock(keeper->file, LOCK_SH);
    return setenv("OPENSSL_CONF", keeper->path, 1) == 0 || complain("out of memory");
}

static _Noreturn void become_command(const struct job *job, int errors)
{
    if (errors >= 0)
        dup2(errors, STDERR_FILENO);
    sigaction(SIGCHLD, &job->on_child, NULL);
    sigprocmask(SIG_SETMASK, &job->mask, NULL);
    execvp(job->command[0], job->command);

    const int cause = errno;

    complain("cannot run %s: %s", job->command[0], strerror(cause));
    _exit(cause == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE);
}

static bool start(struct keeper *keeper, const struct job *job)
{
    int errors[2] = {-1, -1};
    sigset_t child;

    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    keeper->children = signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (keeper->children < 0
        || (job->report
            && (pipe2(errors, O_CLOEXEC) != 0 || fcntl(errors[0], F_SETFL, O_NONBLOCK) != 0)))
        return false;
    keeper->errors = errors[0];
    keeper->command = fork();
    if (keeper->command == 0)
        become_command(job, errors[1]);
    if (job->report)
        close(errors[1]);
    return keeper->command > 0;
}

/* Leaves the caller's session, so that what kills the command's whole group spares the keeper. */
static void withdraw(const struct keeper *keeper, bool report)
{
    const int kept[] = {keeper->file, keeper->front, keeper->children, keeper->errors,
                        report ? STDERR_FILENO : -1};

    setsid();
    (void)!chdir("/");
    close_all_but(kept, sizeof kept / sizeof *kept);
}

static void release(struct keeper *keeper)
{
    char held[TRACE_LINE_MAX];

    write_all(STDERR_FILENO, held, tally_release(&keeper->tally, held));
}

/* If our reader has gone, closing the pipe lets the command learn of it in the usual way. */
static void relay(struct keeper *keeper)
{
    static char in[PIPE_SIZE], out[PIPE_SIZE + TRACE_LINE_MAX];
    const ssize_t len = read(keeper->errors, in, sizeof in);

    if (len == 0
        || (len > 0
            && !write_all(STDERR_FILENO, out,
                          tally_filter(&keeper->tally, out, in, (size_t)len)))) {
        close(keeper->errors);
        keeper->errors = -1;
    }
}

static bool was_started(int status)
{
    return !WIFEXITED(status)
           || (WEXITSTATUS(status) != EXIT_NOT_FOUND && WEXITSTATUS(status) != EXIT_NOT_EXECUTABLE);
}

/* Returns whether any descendant is left. The file goes before the front hears of the end. */
static bool reap(struct keeper *keeper, bool report)
{
    struct signalfd_siginfo signal;
    int status, outcome = -1;
    pid_t child;

    (void)!read(keeper->children, &signal, sizeof signal);
    while ((child = waitpid(-1, &status, WNOHANG)) > 0)
        if (child == keeper->command)
            outcome = status;

    const bool any_left = child == 0;

    if (!any_left)
        unlink(keeper->path);
    if (keeper->errors >= 0)
        relay(keeper);
    if (outcome != -1) {
        release(keeper);
        if (report && (keeper->tally.kinds > 0 || was_started(outcome)))
            tally_print(&keeper->tally, any_left);
        write_all(keeper->front, &outcome, sizeof outcome);
        keeper->command = 0;
    }
    return any_left;
}

static void watch(struct keeper *keeper, bool report)
{
    for (bool any_left = true; any_left;) {
        struct pollfd events[] = {
            {keeper->errors, POLLIN, 0}, {keeper->front, POLLIN, 0}, {keeper->children, POLLIN, 0}};

        if (poll(events, 3, keeper->tally.held_len > 0 ? PAUSE_MS : -1) == 0)
            release(keeper);
        if (events[0].revents != 0)
            relay(keeper);
        if (events[1].revents != 0) {
            if (keeper->command != 0)
                kill(keeper->command, SIGKILL);
            keeper->front = -1;
        }
        if (events[2].revents != 0)
            any_left = reap(keeper, report);
        if (keeper->command == 0 && keeper->errors < 0) {
            release(keeper);
            close(STDERR_FILENO);
        }
    }
    release(keeper);
}

_Noreturn void keep(const struct job *job, int front)
{
    static struct keeper keeper;

    keeper.front = front;
    if (write_config(&keeper, job)
        && (start(&keeper, job) || complain("cannot start a process: %s", strerror(errno)))) {
        withdraw(&keeper, job->report);
        write_all(front, &keeper.command, sizeof keeper.command);
        watch(&keeper, job->report);
    } else if (keeper.file >= 0) {
        unlink(keeper.path);
    }
    _exit(EXIT_SUCCESS);
}
