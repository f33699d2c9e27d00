/* A server with one socket for each [listener NAME]. On SIGHUP it closes and opens only the
 * listeners that changed, so the clients of the others notice nothing. */
#include "listeners_settings.h"

#include <err.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_LISTENERS = 64 }; /* the group's `max` */

/* The name and the path are copies, since a socket outlives the snapshot that it was made from. */
typedef struct open_socket {
    char *name;
    struct sockaddr_un address;
    int fd;
} open_socket_t;

typedef struct server {
    open_socket_t sockets[MAX_LISTENERS];
    size_t count;
} server_t;

/* A watcher can't refuse a change, so what can be known beforehand is checked here. */
void check_socket_path(settings_call_t *call, const settings_value_t *value)
{
    const size_t length = strlen(value->as_string);
    const size_t longest = sizeof(struct sockaddr_un){0}.sun_path - 1;
    if (length == 0 || length > longest)
        settings_refuse(call, "a socket's path has from 1 to %zu bytes", longest);
}

/* Returns the socket, or -1 after a message. */
static int listen_at(const struct sockaddr_un *address, int backlog)
{
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && bind(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
        listen(fd, backlog) == 0)
        return fd;
    warn("can't listen at %s", address->sun_path);
    if (fd >= 0)
        close(fd);
    return -1;
}

/* A listener that can't be opened stays closed until its settings change again. */
static void open_listener(server_t *server, const listeners_listener_t *listener)
{
    open_socket_t added = {.address.sun_family = AF_UNIX};
    snprintf(added.address.sun_path, sizeof added.address.sun_path, "%s", listener->path);
    added.fd = listen_at(&added.address, (int)listener->backlog);
    if (added.fd < 0)
        return;
    added.name = strdup(listeners_listener_name(listener));
    if (!added.name)
        err(EXIT_FAILURE, "can't keep a listener's name");
    server->sockets[server->count++] = added;
    printf("opened %s\n", added.name);
}

static void close_listener(server_t *server, const char *name)
{
    for (size_t i = 0; i < server->count; i++) {
        const open_socket_t found = server->sockets[i];
        if (strcmp(found.name, name) != 0)
            continue;
        server->sockets[i] = server->sockets[--server->count];
        unlink(found.address.sun_path);
        close(found.fd);
        printf("closed %s\n", found.name);
        free(found.name);
        return;
    }
}

/* All closing comes before any opening, so that two listeners can swap their paths. */
static void apply_change(const settings_change_t *change, void *data)
{
    server_t *const server = data;
    const settings_id_t group = settings_find(change->registry, "listener");
    const listeners_values_t *const values = listeners_values_of(change->after);

    settings_instance_change_t instance = {0};
    while (settings_next_instance_change(change->before, change->after, group, &instance))
        if (instance.event != SETTINGS_INSTANCE_ADDED)
            close_listener(server, instance.name);

    instance = (settings_instance_change_t){0};
    while (settings_next_instance_change(change->before, change->after, group, &instance))
        if (instance.event != SETTINGS_INSTANCE_REMOVED)
            open_listener(server, listeners_listener_find(values, instance.name));
}

static void greet_client(const open_socket_t *ready)
{
    const int client = accept4(ready->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (client < 0)
        return;
    dprintf(client, "%s\n", listeners_listener_find(listeners_snapshot(), ready->name)->greeting);
    close(client);
}

/* Greets clients until a signal comes, and returns that signal. */
static uint32_t serve(const server_t *server, int signals)
{
    struct pollfd polled[MAX_LISTENERS + 1];
    for (size_t i = 0; i < server->count; i++)
        polled[i] = (struct pollfd){.fd = server->sockets[i].fd, .events = POLLIN};
    polled[server->count] = (struct pollfd){.fd = signals, .events = POLLIN};
    puts("ready");

    struct signalfd_siginfo received;
    while (read(signals, &received, sizeof received) < 0) {
        if (poll(polled, server->count + 1, -1) < 0)
            err(EXIT_FAILURE, "can't wait for clients");
        for (size_t i = 0; i < server->count; i++)
            if (polled[i].revents)
                greet_client(&server->sockets[i]);
    }
    return received.ssi_signo;
}

/* Signals come through a descriptor, since a handler may not reload. */
static int open_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    const int fd = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    if (fd < 0)
        err(EXIT_FAILURE, "can't receive signals");
    return fd;
}

int main(int argc, char **argv)
{
    static server_t server;
    const int signals = open_signals();
    setvbuf(stdout, NULL, _IOLBF, 0);

    /* The watcher hears of the first load too, which adds every listener. */
    if (settings_watch(listeners_settings(), apply_change, &server) != SETTINGS_OK)
        errx(EXIT_FAILURE, "can't watch the settings");
    const int status = listeners_settings_load(&argc, argv);
    if (status)
        return status < 0;

    while (serve(&server, signals) == SIGHUP) {
        if (listeners_settings_reload() != SETTINGS_OK)
            warnx("going on with the old settings");
        settings_collect(listeners_settings());
    }
    while (server.count)
        close_listener(&server, server.sockets[0].name);
    return 0;
}
