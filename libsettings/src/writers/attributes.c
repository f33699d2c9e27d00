#include "writers/attributes.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Linux allows this many bytes for an attribute's value, and as many for a file's list of names. */
enum { MAX_XATTR = 65536 };

typedef struct buffers {
    char names[MAX_XATTR];
    char value[MAX_XATTR];
    char present[MAX_XATTR];
} buffers_t;

/* These attributes vouch for the old contents, and the kernel drops or renews them at any write. */
static bool belongs_to_contents(const char *name)
{
    return strcmp(name, "security.capability") == 0 || strcmp(name, "security.ima") == 0 ||
           strcmp(name, "security.evm") == 0;
}

static int copy_xattr(const char *path, int descriptor, const char *name, buffers_t *buffers)
{
    const ssize_t size = getxattr(path, name, buffers->value, MAX_XATTR);
    if (size < 0)
        return errno == ENODATA ? 0 : errno;
    /* A security label is usually right already, and setting it may be forbidden. */
    if (fgetxattr(descriptor, name, buffers->present, MAX_XATTR) == size &&
        memcmp(buffers->present, buffers->value, (size_t)size) == 0)
        return 0;
    return fsetxattr(descriptor, name, buffers->value, (size_t)size, 0) == 0 ? 0 : errno;
}

static int copy_xattrs(const char *path, int descriptor)
{
    buffers_t *const buffers = malloc(sizeof *buffers);
    if (!buffers)
        return ENOMEM;
    const ssize_t length = listxattr(path, buffers->names, MAX_XATTR);
    int error = length < 0 && errno != ENOTSUP ? errno : 0;
    for (ssize_t at = 0; !error && at < length; at += (ssize_t)strlen(buffers->names + at) + 1)
        if (!belongs_to_contents(buffers->names + at))
            error = copy_xattr(path, descriptor, buffers->names + at, buffers);
    free(buffers);
    return error;
}

int stg_copy_attributes(const char *path, const struct stat *old, int descriptor)
{
    struct stat made;
    if (fstat(descriptor, &made) != 0)
        return errno;
    if ((made.st_uid != old->st_uid || made.st_gid != old->st_gid) &&
        fchown(descriptor, old->st_uid, old->st_gid) != 0)
        return errno;
    /* The folder's default ACL may have given the new file rights that the old one lacks. */
    if (fremovexattr(descriptor, "system.posix_acl_access") != 0 && errno != ENODATA &&
        errno != ENOTSUP)
        return errno;
    const int error = copy_xattrs(path, descriptor);
    if (error)
        return error;
    return fchmod(descriptor, old->st_mode & 07777) == 0 ? 0 : errno;
}
