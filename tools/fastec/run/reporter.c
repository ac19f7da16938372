#include "reporter.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/messages.h"
#include "tally.h"

/* A read of PIPE_SIZE empties a pipe. The possible start of a trace line is held back for at most
 * PAUSE_MS, since it may be the end of a prompt. */
enum { PIPE_SIZE = 1 << 16, PAUSE_MS = 50 };

static struct tally tally;

/* Returns false if the reader has gone. After any other error, such as a full disk, the data is
 * lost and the command goes on, as it would alone. */
static bool write_stderr(const char *data, size_t len)
{
    while (len > 0) {
        const ssize_t written = write(STDERR_FILENO, data, len);

        if (written >= 0) {
            data += written;
            len -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, -1);
        } else {
            return errno != EPIPE;
        }
    }
    return true;
}

static void flush_pending(void)
{
    char pending[TRACE_LINE_MAX];

    write_stderr(pending, tally_flush(&tally, pending));
}

/* Relays what the pipe holds. Returns false when it has no writer left, or we have no reader. */
static bool relay(int errors)
{
    static char in[PIPE_SIZE], out[PIPE_SIZE + TRACE_LINE_MAX];
    const ssize_t len = read(errors, in, sizeof in);

    return len < 0 || (len > 0 && write_stderr(out, tally_filter(&tally, out, in, (size_t)len)));
}

/* Relays until the process of the pidfd `command` ends, or until relay() fails, and then returns
 * false. Without a pidfd, `command` is -1. */
static bool relay_until_exit(int errors, int command)
{
    struct pollfd events[] = {{errors, POLLIN, 0}, {command, POLLIN, 0}};

    while (events[1].revents == 0) {
        if (poll(events, 2, tally.pending_len > 0 ? PAUSE_MS : -1) == 0)
            flush_pending();
        if (!relay(errors))
            return false;
    }
    /* The call above took the command's last output. One more finds the pipe's end. */
    return relay(errors);
}

/* So that the caller's pipes end when the command closes them. */
static void close_other_files(int errors, int command)
{
    DIR *open_files = opendir("/proc/self/fd");

    if (open_files == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(open_files)) != NULL;) {
        const int fd = (int)strtol(entry->d_name, NULL, 10);

        if (*entry->d_name != '.' && fd != dirfd(open_files) && fd != STDERR_FILENO && fd != errors
            && fd != command)
            close(fd);
    }
    closedir(open_files);
}

static _Noreturn void run_reporter(int errors, int cancel, int command)
{
    char byte;

    if (read(cancel, &byte, 1) != 0)
        _exit(EXIT_SUCCESS);
    (void)!chdir("/");
    close_other_files(errors, command);

    const bool unfinished = relay_until_exit(errors, command);
    const char *summary = tally_summary(&tally, unfinished);

    flush_pending();
    write_stderr(summary, strlen(summary));
    if (unfinished)
        relay_until_exit(errors, -1);
    flush_pending();
    _exit(EXIT_SUCCESS);
}

/* Forks twice, so that the command has no child that it did not start. A new session and blocked
 * signals let the reporter outlast whatever ends the command's process group or service. */
static bool detach(const int errors[2], const int cancel[2], int command)
{
    const pid_t child = fork();
    int status = 0;
    sigset_t all;

    if (child != 0)
        return child > 0 && (waitpid(child, &status, 0) < 0 || status == 0);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    setsid();

    const pid_t grandchild = fork();

    if (grandchild != 0)
        _exit(grandchild < 0);
    close(errors[1]);
    close(cancel[1]);
    run_reporter(errors[0], cancel[0], command);
}

bool reporter_start(struct reporter *reporter)
{
    const int command = (int)syscall(SYS_pidfd_open, getpid(), 0);
    int errors[2], cancel[2];

    if (pipe2(errors, O_CLOEXEC) != 0 || fcntl(errors[0], F_SETFL, O_NONBLOCK) != 0
        || pipe2(cancel, O_CLOEXEC) != 0 || !detach(errors, cancel, command))
        return complain("cannot start a process for --report: %s", strerror(errno));
    *reporter = (struct reporter){fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), cancel[1]};
    dup2(errors[1], STDERR_FILENO);
    return true;
}

void reporter_cancel(const struct reporter *reporter)
{
    dup2(reporter->real_stderr, STDERR_FILENO);
    (void)!write(reporter->cancel, "", 1);
}
