/* `fastec run`. This process stands for the command: it takes its signals, and gives its status. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "extend.h"
#include "keeper.h"
#include "report.h"

/* The base is the config that the command would have read. A copy of it may hold secrets. */
static char *config_for(const struct arguments *arguments, mode_t *mode)
{
    char *usual = needed(CONF_get1_default_config_file()), *text = NULL;
    const bool named = arguments->base != NULL;
    struct base base;

    if (base_open(&base, named ? arguments->base : usual, !named, PROBE_PROVIDERS)) {
        const struct wishes wishes = {
            .module = arguments->module,
            .own_keys = *base.any.fastec != '\0' ? OWN_KEYS_AS_IN_BASE : OWN_KEYS_OFF,
            .trace = arguments->report,
        };

        text = extend(&base, &wishes);
        *mode = base.why_copied != NULL ? 0600 : 0644;
    }
    base_free(&base);
    OPENSSL_free(usual);
    return text;
}

static bool receive(int keeper, int *value)
{
    return recv(keeper, value, sizeof *value, MSG_WAITALL) == sizeof *value;
}

/* Lets a blocked signal have its usual effect on this process. */
static void suffer(int signal)
{
    sigset_t set;

    sigemptyset(&set);
    sigaddset(&set, signal);
    (void)raise(signal);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

/* A terminal signals the whole process group, so the command has had those already. Only a hang-up
 * goes to the leader of the session alone. */
static void pass_on(int signals, pid_t command)
{
    struct signalfd_siginfo info;

    if (read(signals, &info, sizeof info) != sizeof info)
        return;

    const int signal = (int)info.ssi_signo;
    const bool from_terminal = info.ssi_code == SI_KERNEL && signal != SIGALRM;

    if (!from_terminal || (signal == SIGHUP && getsid(0) == getpid()))
        kill(command, signal);
    if (signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU)
        suffer(signal);
}

static int stand_in(int keeper, int signals)
{
    struct pollfd events[] = {{signals, POLLIN, 0}, {keeper, POLLIN, 0}};
    const int kept[] = {keeper, signals};
    int command, status;

    close_all_but(kept, sizeof kept / sizeof *kept);
    if (!receive(keeper, &command))
        return EXIT_NOT_STARTED;
    do {
        if (poll(events, 2, -1) > 0 && events[0].revents != 0)
            pass_on(signals, command);
    } while (events[0].revents != 0 || events[1].revents == 0);
    if (!receive(keeper, &status))
        return EXIT_KILLED + SIGKILL; /* nothing else ends the keeper early */
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    /* Shells and systemd tell a death from an exit, so we die as it did, but leave no core. */
    prctl(PR_SET_DUMPABLE, 0);
    (void)signal(WTERMSIG(status), SIG_DFL);
    suffer(WTERMSIG(status));
    return EXIT_KILLED + WTERMSIG(status);
}

static int supervise(struct job *job)
{
    sigset_t all;
    int ends[2];

    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &job->mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &job->on_child);
    sigdelset(&all, SIGCHLD);

    const int signals = signalfd(-1, &all, SFD_CLOEXEC);
    const bool ready =
        signals >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    const pid_t keeper = ready ? fork() : -1;

    if (keeper < 0) {
        complain("cannot start a process: %s", strerror(errno));
        return EXIT_NOT_STARTED;
    }
    close(ends[keeper == 0 ? 0 : 1]);
    if (keeper == 0)
        keep(job, ends[1]);
    return stand_in(ends[0], signals);
}

int command_run(const struct arguments *arguments)
{
    struct job job = {.command = arguments->command, .report = arguments->report};

    /* If a standard stream is closed, no descriptor of ours may take its place. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", O_RDWR | O_CLOEXEC);

    char *config = config_for(arguments, &job.mode);

    job.config = config;

    const int status = config != NULL ? supervise(&job) : EXIT_NOT_STARTED;

    free(config);
    return status;
}
