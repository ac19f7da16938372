#include "save.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "common/messages.h"

/* Who may read a file. Unless it is public, that is one user and one group, each -1 for none. */
struct readers {
    bool public;
    uid_t user;
    gid_t group;
};

/* Removes the readers who lack `permission`, which is S_IROTH or S_IXOTH, on this path. */
static void narrow_readers(struct readers *readers, const char *path, mode_t permission)
{
    struct stat status = {0};
    /* With an access control list, the group's bits are only an upper limit. */
    const bool has_acl = getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
    const bool found = stat(path, &status) == 0;
    const bool by_group = found && (status.st_mode & permission << 3);

    if (by_group && (status.st_mode & permission))
        return;
    readers->user =
        found && (readers->public || readers->user == status.st_uid) ? status.st_uid : (uid_t)-1;
    readers->group = by_group && !has_acl && (readers->public || readers->group == status.st_gid)
                         ? status.st_gid
                         : (gid_t)-1;
    readers->public = false;
}

static struct readers readers_of(const char *original)
{
    struct readers readers = {true, (uid_t)-1, (gid_t)-1};
    char *path = realpath(original, NULL);

    /* A pipe has no path. */
    if (path == NULL) {
        readers.public = false;
        return readers;
    }
    narrow_readers(&readers, path, S_IROTH);
    for (char *slash; (slash = strrchr(path, '/')) != path;) {
        *slash = '\0';
        narrow_readers(&readers, path, S_IXOTH);
    }
    free(path);
    return readers;
}

/* The sticky bit keeps systemd-tmpfiles from removing the file when it is old. */
static bool set_readers(int file, struct readers readers)
{
    mode_t mode = S_ISVTX | S_IRUSR;

    if (readers.public)
        mode |= S_IRGRP | S_IROTH;
    else if (readers.group != (gid_t)-1 && fchown(file, (uid_t)-1, readers.group) == 0)
        mode |= S_IRGRP;
    if (fchmod(file, mode) != 0)
        return false;
    if (!readers.public)
        (void)!fchown(file, readers.user, (gid_t)-1);
    return true;
}

/* Returns the path of a new file, or NULL with the cause in errno. */
static char *write_new(const char *folder, const char *text, struct readers readers)
{
    char *path = xasprintf("%s/fastec-XXXXXX", folder);
    const int file = mkostemp(path, O_CLOEXEC);
    const bool ok = file >= 0 && dprintf(file, "%s", text) >= 0 && set_readers(file, readers);
    const int cause = errno;

    if (file >= 0)
        close(file);
    if (ok)
        return path;
    if (file >= 0)
        unlink(path);
    free(path);
    errno = cause;
    return NULL;
}

/* Names the file by a hash of its text, so that repeated runs leave one file. If someone else has
 * taken that name, the file keeps its own. */
static char *rename_by_content(char *path, const char *folder, const char *text)
{
    uint64_t hash[EVP_MAX_MD_SIZE / sizeof(uint64_t)];

    if (!EVP_Q_digest(NULL, "SHA256", NULL, text, strlen(text), (unsigned char *)hash, NULL))
        return path;

    char *name = xasprintf("%s/fastec-%u-%016" PRIx64 "%016" PRIx64 ".cnf", folder, geteuid(),
                           hash[0], hash[1]);
    const bool renamed = rename(path, name) == 0;

    free(renamed ? path : name);
    return renamed ? name : path;
}

char *save_config(const char *text, const char *original)
{
    /* Not TMPDIR, which is often private or short-lived. Only root can write in the first. */
    static const char *const folders[] = {"/run", "/tmp", "/var/tmp", "/dev/shm"};
    const struct readers readers =
        original != NULL ? readers_of(original) : (struct readers){.public = true};

    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        char *path = write_new(folders[i], text, readers);

        /* Anyone can list the folder, and could test guesses of a secret against a hash. */
        if (path != NULL)
            return readers.public ? rename_by_content(path, folders[i], text) : path;
    }
    complain("cannot write a config in /run, /tmp, /var/tmp or /dev/shm: %s", strerror(errno));
    return NULL;
}
